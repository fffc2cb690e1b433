import type { RefObject } from "react";
import { navigate } from "wouter/use-browser-location";
import { useCommands } from "../commands/useCommands.ts";
import { itemUrl } from "../item/url.ts";
import { reveal, spanOnScreen } from "./geometry.ts";
import { moveCursor, place, select, toggleRow } from "./place.ts";
import { isWithin, positionOf, rowAt } from "./slices.ts";

/** The keys that move through the rows, select them and open them. */
export function useCursorCommands(list: RefObject<HTMLElement | null>): void {
  /** A cursor that was scrolled out of sight starts again from the top of the screen. */
  function step(by: number, { selecting = false } = {}) {
    const { slice, cursor, selected } = place.get();
    if (!slice || !list.current) return;
    const seen = spanOnScreen(list.current);
    const from = positionOf(slice, cursor);
    const isInSight = isWithin(seen, from);
    const to = isInSight ? from + by : Math.max(0, seen.first);
    const row = rowAt(slice, to);
    if (!row) return;
    if (selecting) {
      const ids = new Set(selected);
      // Turning back gives up the row that is left.
      if (isInSight && cursor && ids.has(row.id)) ids.delete(cursor);
      else if (isInSight && cursor) ids.add(cursor);
      select(ids.add(row.id));
    }
    moveCursor(row.id);
    reveal(list.current, to);
  }

  function onCursor(act: (id: string) => void) {
    const { cursor } = place.get();
    if (cursor) act(cursor);
    else step(0);
  }

  const command = (id: string, title: string, keys: string[], run: () => void) => ({
    id: `queue.${id}`,
    group: "Queue",
    inPalette: false,
    title,
    keys,
    run,
  });
  useCommands([
    command("next", "Next row", ["j", "ArrowDown"], () => step(1)),
    command("previous", "Previous row", ["k", "ArrowUp"], () => step(-1)),
    command("open", "Open the item", ["Enter"], () => onCursor((id) => navigate(itemUrl(id)))),
    command("toggle", "Select the row", ["x"], () => onCursor(toggleRow)),
    command("extend-down", "Select downwards", ["shift+j", "shift+ArrowDown"], () =>
      step(1, { selecting: true }),
    ),
    command("extend-up", "Select upwards", ["shift+k", "shift+ArrowUp"], () =>
      step(-1, { selecting: true }),
    ),
  ]);
}
