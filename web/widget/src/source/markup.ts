// Finds a tag in the text of a component, for when no position can be had or trusted.
import type { Position } from "./script.ts";

const NOT_MARKUP = /<!--[^]*?-->|<(script|style)\b[^]*?<\/\1>/g;
const OPENING_TAG = /<([a-z][\w.:-]*)((?:"[^"]*"|'[^']*'|[^"'<>])*)/gi;
const ATTRIBUTE = /([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;

export interface Tag {
  line: number;
  /** Those with a quoted value, as they are written. */
  attributes: [name: string, value: string][];
}

/** The opening tags of this name, in PascalCase or kebab-case. */
export function tagsNamed(name: string, text: string): Tag[] {
  const markup = text.replace(NOT_MARKUP, (part) => part.replace(/[^\n]/g, " "));
  return [...markup.matchAll(OPENING_TAG)]
    .filter((match) => isSameName(match[1]!, name))
    .map((match) => ({
      line: markup.slice(0, match.index).split("\n").length,
      attributes: [...match[2]!.matchAll(ATTRIBUTE)].map(([, key, double, single]) => [
        key!,
        double ?? single!,
      ]),
    }));
}

export function soleLine(tags: Tag[]): number | undefined {
  const [line, ...others] = new Set(tags.map((tag) => tag.line));
  return others.length === 0 ? line : undefined;
}

/** The name of the tag that opens exactly there. */
export function tagAt(text: string, { line, column }: Position): string | undefined {
  const rest = text.split("\n", line)[line - 1]?.slice(column - 1) ?? "";
  return /^<([\w$.:-]+)/.exec(rest)?.[1];
}

function isSameName(written: string, name: string): boolean {
  const pascal = (each: string) => each.replace(/(?:^|-)(\w)/g, (_, c: string) => c.toUpperCase());
  return written === name || (written.includes("-") && pascal(written) === pascal(name));
}
