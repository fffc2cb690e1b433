/** A sigil and what has been typed after it, up to the caret. */
export interface Trigger {
  kind: "files" | "issues" | "commands" | "shortcuts";
  query: string;
  /** Where the sigil is. */
  start: number;
}

const LONGEST_QUERY = 200;

// An address, a URL and the mark that ends a question open nothing. Chinese has no space before `@`.
const PATTERNS = [
  ["files", /(?<![\w@/.+-])@(\S*)$/],
  ["issues", /(?<![\w#/&])#([^\s#]*)$/],
  ["commands", /(?<!\S)\/([^\s/]*)$/],
  ["shortcuts", /(?<![^\n])[?？]()$/],
] as const;

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - LONGEST_QUERY), caret);
  for (const [kind, pattern] of PATTERNS) {
    const found = pattern.exec(before);
    if (found) return { kind, query: found[1]!, start: caret - found[0].length };
  }
  return undefined;
}
