import { clsx } from "clsx";
import { splitAtUrls } from "../text/links.ts";
import { WebLink } from "./WebLink.tsx";

/** A user's words exactly as typed, with their web addresses as links. */
export function Prose({ text, className }: { text: string; className?: string }) {
  return (
    <p dir="auto" className={clsx("whitespace-pre-wrap", className)}>
      {splitAtUrls(text).map((piece, index) => (
        <WebLink key={index} url={piece} />
      ))}
    </p>
  );
}
