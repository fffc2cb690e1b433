import { pick } from "../commands/pick.ts";
import { useCommands } from "../commands/useCommands.ts";
import { useMay } from "../hub/access.ts";
import { BULK_LIMIT, useUndo } from "../hub/bulk.ts";
import { fetchSlice, listName } from "../hub/list.ts";
import { useStore } from "../ui/store.ts";
import { toast } from "../ui/toast.ts";
import { CHOICES, FIELD_NAMES } from "../workflow/choices.tsx";
import { useStop } from "../workflow/useStop.ts";
import { awaitsAcceptance } from "../workflow/vocabulary.ts";
import { type Filters, listFilter } from "./filters.ts";
import { moveCursor, place, select } from "./place.ts";
import { useChangeRows } from "./useChangeRows.ts";
import { changeFilters } from "./useFilters.ts";

export type Triage = ReturnType<typeof useTriage>;

/** What can be done to the selected rows, or else to the cursor's, with the keys for it. */
export function useTriage(filters: Filters) {
  const filter = listFilter(filters);
  const apply = useChangeRows(filter);
  const undo = useUndo();
  const mayWrite = useMay("write");
  const mayAccept = useMay("admin");
  const { slice, cursor, selected } = useStore(place);
  const targets = selected.size > 0 ? [...selected] : cursor ? [cursor] : [];
  const waiting = filters.awaiting
    ? targets
    : (slice?.rows ?? [])
        .filter((row) => awaitsAcceptance(row) && targets.includes(row.id))
        .map(({ id }) => id);

  async function choose(field: keyof typeof CHOICES) {
    const subject = targets.length > 1 ? ` of ${targets.length.toLocaleString()} items` : "";
    const value = await pick<string>(`${FIELD_NAMES[field]}${subject}`, CHOICES[field]);
    if (value) await apply(targets, { [field]: value });
  }

  async function selectAll() {
    if (slice?.list !== listName(filter)) return;
    if (slice.rows.length === slice.total) return select(slice.rows.map(({ id }) => id));
    try {
      const { rows } = await fetchSlice(filter, 0, BULK_LIMIT);
      if (place.get().slice?.list !== slice.list) return;
      select(rows.map(({ id }) => id));
      if (slice.total > BULK_LIMIT) {
        const message = `Selected the first ${BULK_LIMIT.toLocaleString()}, the most for one change.`;
        toast({ message });
      }
    } catch (error) {
      toast({ tone: "error", message: `Not selected. ${(error as Error).message}` });
    }
  }

  function letGo() {
    if (selected.size > 0) return select([]);
    if (!cursor) return changeFilters({ q: undefined });
    moveCursor(undefined);
    if (document.activeElement instanceof HTMLAnchorElement) document.activeElement.blur();
  }

  const triage = {
    canAccept: mayAccept && waiting.length > 0,
    choose: (field: keyof typeof CHOICES) => void choose(field),
    accept: () => void apply(waiting, { accept: true }),
    dismiss: () => void apply(waiting, { status: "wontfix" }),
    selectAll: () => void selectAll(),
  };

  const command = (id: string, title: string, key: string, run: () => void, enabled = true) => ({
    id: `queue.${id}`,
    group: "Triage",
    keys: [key],
    title,
    run,
    enabled,
  });
  const hasTargets = mayWrite && targets.length > 0;
  useCommands([
    command("status", "Set the status…", "s", () => triage.choose("status"), hasTargets),
    command("severity", "Set the severity…", "p", () => triage.choose("severity"), hasTargets),
    command("type", "Set the type…", "t", () => triage.choose("type"), hasTargets),
    command("accept", "Accept", "a", triage.accept, triage.canAccept),
    command("dismiss", "Dismiss", "d", triage.dismiss, triage.canAccept),
    command("select-all", "Select all", "mod+a", triage.selectAll, mayWrite),
    command("undo", "Undo the last change", "mod+z", () => void undo(), mayWrite),
    { ...command("clear", "Clear the selection or search", "Escape", letGo), inPalette: false },
  ]);
  const worked = slice?.rows.find(({ id, progress }) => progress && id === targets[0]);
  useStop(targets.length === 1 ? worked?.id : undefined, "Triage");
  return triage;
}
