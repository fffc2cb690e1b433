import { type LogAround, parseFrame, relocateFrame } from "./frames.ts";
import { isLibrary } from "./location.ts";
import { mayBeRefreshed } from "./next.ts";
import type { Scripts } from "./scripts.ts";
import { wasHotReplaced } from "./vite.ts";

/** Rewrites a frame of the app's own code to its source, and gives any other text back. */
export async function mapFrame(text: string, log: LogAround, scripts: Scripts): Promise<string> {
  const frame = parseFrame(text);
  // Turbopack evaluates a hot update under its chunk's URL and `?id=`, at positions of its own.
  if (!frame || /^http.*[?&]id=/.test(frame.url) || wasHotReplaced(frame.url, log.later))
    return text;
  const script = await scripts.at(frame.url);
  if (!script || script.isNewerThanPage) return text;
  const isOutdated =
    script.code === undefined
      ? mayBeRefreshed(log)
      : !startsToken(script.code, script.offsetOf(frame));
  if (isOutdated) return text;

  const original = script.original(frame);
  if (!original || isLibrary(original.file)) return text;
  const { file, line, column } = original;
  // A call that a minifier has inlined is mapped to the end of the function.
  if (original.text?.split("\n", line)[line - 1]?.[column - 1] === "}") return text;
  return relocateFrame(text, `${scripts.root.relative(file)}:${line}:${column}`);
}

/** An engine points at the start of a token. Anywhere else, this is not the code that ran. */
function startsToken(code: string, offset: number | undefined): boolean {
  if (offset === undefined || /\s/.test(code.charAt(offset))) return false;
  return !/^[\w$]{2}$/.test(code.slice(offset - 1, offset + 1));
}
