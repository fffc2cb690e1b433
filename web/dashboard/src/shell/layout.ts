import { mediaStore } from "../ui/store.ts";

/** Tailwind's `lg`. */
export const wideScreen = mediaStore("(min-width: 64rem)");

/** The condition of the `touch:` variant in styles.css. */
export const touchScreen = mediaStore("(pointer: coarse), (width <= 40rem)");
