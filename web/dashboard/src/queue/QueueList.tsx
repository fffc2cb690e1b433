import { clsx } from "clsx";
import { useRef } from "react";
import { touchScreen } from "../shell/layout.ts";
import { LoadFailure } from "../ui/LoadFailure.tsx";
import { Loading } from "../ui/Loading.tsx";
import { useStore } from "../ui/store.ts";
import { ROW_HEIGHT } from "./geometry.ts";
import { NoRows } from "./NoRows.tsx";
import { place } from "./place.ts";
import { AbsentRow, QueueRow } from "./QueueRow.tsx";
import { rowAt } from "./slices.ts";
import { useCursorCommands } from "./useCursorCommands.ts";
import { useFilters } from "./useFilters.ts";
import { useIsFlying } from "./useIsFlying.ts";
import { useVirtualRows } from "./useVirtualRows.ts";

export function QueueList() {
  const [filters] = useFilters();
  const list = useRef<HTMLUListElement>(null);
  const { slice, cursor, selected, pending } = useStore(place);
  const { positions, isCurrent, error, refetch } = useVirtualRows(list, filters);
  const isTouch = useStore(touchScreen);
  const isFlying = useIsFlying();
  useCursorCommands(list);

  // The rows of the last filter stay until the next ones come, so typing does not flicker.
  const shown = isCurrent || !error ? slice : undefined;
  return (
    <>
      <ul
        ref={list}
        aria-label="Items"
        aria-busy={!isCurrent}
        style={{ height: (shown?.total ?? 0) * ROW_HEIGHT }}
        className={clsx("@container relative [overflow-anchor:none]", !!shown?.total && "mb-20")}
      >
        {shown &&
          positions.map((position) => {
            const row = rowAt(shown, position);
            if (!row) return <AbsentRow key={position} position={position} />;
            return (
              <QueueRow
                key={row.id}
                row={row}
                pending={pending.get(row.id)}
                position={position}
                total={shown.total}
                hasCursor={row.id === cursor}
                isSelected={selected.has(row.id)}
                isTouch={isTouch}
                isFlying={isFlying}
                inAwaitingView={!!filters.awaiting}
              />
            );
          })}
      </ul>
      {!shown && !error && <Loading />}
      {!shown && error && (
        <LoadFailure title="The queue did not load" error={error} onRetry={refetch} />
      )}
      {shown?.total === 0 && <NoRows />}
    </>
  );
}
