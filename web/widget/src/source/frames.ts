/** A position in a script as the browser ran it. Both numbers count from 1. */
export interface Frame {
  url: string;
  line: number;
  column: number;
}

/** The console lines on both sides of the one that holds a frame. */
export interface LogAround {
  earlier: string[];
  later: string[];
}

// V8 writes "at name (URL:1:2)" or "at URL:1:2"; other engines write "name@URL:1:2".
const FRAME = /^(\s*at (?:[^(\n]*\()?(?:async )?|[^\s@]*@)([a-z-]+:\/\/\S+):(\d+):(\d+)(?=\)?$)/;

export function parseFrame(text: string): Frame | undefined {
  const [, , url, line, column] = FRAME.exec(text) ?? [];
  return url ? { url, line: Number(line), column: Number(column) } : undefined;
}

/** Puts another place in a frame's text, and keeps the function's name. */
export function relocateFrame(text: string, place: string): string {
  return text.replace(FRAME, (_, start: string) => start + place);
}
