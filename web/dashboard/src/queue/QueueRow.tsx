import type { Row } from "@loopback/api";
import { useQueryClient } from "@tanstack/react-query";
import { clsx } from "clsx";
import { type CSSProperties, memo, startTransition, useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import type { BulkChange } from "../hub/bulk.ts";
import { itemQuery } from "../hub/queries.ts";
import { itemUrl } from "../item/url.ts";
import { ROW_HEIGHT } from "./geometry.ts";
import { moveCursor } from "./place.ts";
import { RowCheckbox } from "./RowCheckbox.tsx";
import { RowDecision } from "./RowDecision.tsx";
import { FactsAtEnd, FactsUnderTitle } from "./RowFacts.tsx";
import { Thumbnail } from "./Thumbnail.tsx";

/** A pointer that only passes over a row, as in scrolling, fetches nothing. */
const DWELL_MS = 80;

const FRAME = "absolute inset-x-0 flex items-center gap-3 border-b px-4 contain-strict md:px-6";

const BLANK_THUMBNAIL = "ml-7 h-10 w-11 shrink-0 rounded-md bg-muted touch:ml-0 @xl:w-16";

function placeAt(position: number): CSSProperties {
  return { top: position * ROW_HEIGHT, height: ROW_HEIGHT };
}

interface Props {
  row: Row;
  pending: BulkChange | undefined;
  position: number;
  total: number;
  hasCursor: boolean;
  isSelected: boolean;
  isTouch: boolean;
  inAwaitingView: boolean;
}

/** A row that arrives in a fast scroll is only its title, and is filled in when that slows. */
export const QueueRow = memo(function QueueRow({
  isFlying,
  ...props
}: Props & { isFlying: boolean }) {
  const [isWhole, setIsWhole] = useState(!isFlying);
  useEffect(() => {
    if (!isFlying) startTransition(() => setIsWhole(true));
  }, [isFlying]);
  return isWhole || props.hasCursor || props.isSelected ? (
    <WholeRow {...props} />
  ) : (
    <PassingRow {...props} />
  );
});

function PassingRow({ row, position, total }: Props) {
  return (
    <li
      aria-posinset={position + 1}
      aria-setsize={total}
      style={placeAt(position)}
      className={FRAME}
    >
      <span className={BLANK_THUMBNAIL} />
      <span className="mb-5 truncate font-medium">{row.title}</span>
    </li>
  );
}

const WholeRow = memo(function WholeRow(props: Props) {
  const { pending, position, total, hasCursor, isSelected, isTouch, inAwaitingView } = props;
  const row = pending ? foresee(props.row, pending) : props.row;
  const { id } = row;
  const client = useQueryClient();
  const link = useRef<HTMLAnchorElement>(null);
  const dwell = useRef<ReturnType<typeof setTimeout>>(undefined);

  function prefetchSoon() {
    clearTimeout(dwell.current);
    dwell.current = setTimeout(() => void client.prefetchQuery(itemQuery(id)), DWELL_MS);
  }
  const cancelPrefetch = () => clearTimeout(dwell.current);

  // The focus follows the cursor, so that a screen reader does too. It never leaves a field.
  useEffect(() => {
    const isBusy = document.activeElement?.matches("input[type=search], dialog *, loopback-widget");
    if (hasCursor && !isBusy) link.current?.focus({ preventScroll: true });
  }, [hasCursor]);

  return (
    <li
      aria-posinset={position + 1}
      aria-setsize={total}
      aria-current={hasCursor || undefined}
      style={placeAt(position)}
      onPointerEnter={prefetchSoon}
      onPointerLeave={cancelPrefetch}
      className={clsx(
        FRAME,
        "group text-xs/5 text-muted-foreground",
        isSelected ? "bg-ring/8" : hasCursor ? "bg-accent" : "hover:bg-muted",
        hasCursor && "before:absolute before:inset-y-0 before:left-0 before:w-0.5 before:bg-ring",
      )}
    >
      <RowCheckbox row={row} isSelected={isSelected} />
      <Thumbnail row={row} />
      <div className="min-w-0 flex-1">
        <Link
          ref={link}
          href={itemUrl(id)}
          onFocus={() => {
            moveCursor(id);
            prefetchSoon();
          }}
          onBlur={cancelPrefetch}
          className={clsx(
            "block scroll-my-28 truncate text-sm font-medium outline-none",
            // The link covers its row, so the whole row can be pressed.
            "after:absolute after:inset-0 after:-outline-offset-2 forced-colors:focus-visible:after:outline-2 forced-colors:focus-visible:after:outline-solid",
            !row.resolution && "text-foreground",
          )}
        >
          <bdi>{row.title}</bdi>
        </Link>
        <FactsUnderTitle row={row} isTouch={isTouch} inAwaitingView={inAwaitingView} />
      </div>
      {inAwaitingView && !isTouch && !pending && <RowDecision id={id} />}
      <FactsAtEnd row={row} isTouch={isTouch} />
    </li>
  );
});

/** The row as it will be if the hub agrees. Who verified it is the hub's to say. */
function foresee(row: Row, { status, severity, type, accept }: BulkChange): Row {
  return {
    ...row,
    ...(status && { status, verified_by: undefined, progress: undefined }),
    severity: severity ?? row.severity,
    type: type ?? row.type,
    trusted: accept ?? row.trusted,
  };
}

/** Stands for a row that has not been fetched yet. */
export function AbsentRow({ position }: { position: number }) {
  return (
    <li aria-hidden style={placeAt(position)} className={FRAME}>
      <span className={BLANK_THUMBNAIL} />
      <span className="h-3 w-2/5 rounded-full bg-muted" />
    </li>
  );
}
