import { cancelPick } from "../commands/pick.ts";
import { createStore } from "../ui/store.ts";

export type Overlay = "palette" | "shortcuts" | "new-item" | "menu";

/** The frame shows one of its dialogs at a time. */
export const overlay = createStore<Overlay | undefined>(undefined);

export function openOverlay(name: Overlay): void {
  cancelPick();
  overlay.set(name);
}

export function closeOverlay(): void {
  overlay.set(undefined);
}
