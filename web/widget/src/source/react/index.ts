import { isLibrary, type Origin, type SourceLocation } from "../location.ts";
import type { Scripts } from "../scripts.ts";
import { locateBySource } from "./by-source.ts";
import { locateByStack } from "./by-stack.ts";
import { type Use, usesOf } from "./fiber.ts";

export interface Found {
  file: string;
  line?: number;
  /** The whole file. */
  text?: string;
}

export function reactOrigin(element: Element): Origin | undefined {
  const own = usesOf(element)?.filter(({ source, frame }) => {
    const path = source?.fileName ?? frame?.url;
    return path && !isLibrary(path);
  });
  if (!own) return undefined;
  return {
    component: own.find((use) => use.author.name)?.author.name,
    locate: (scripts) => own.map((use) => locate(use, scripts)),
  };
}

async function locate(use: Use, scripts: Scripts): Promise<SourceLocation | undefined> {
  const found = use.source
    ? await locateBySource(use.source, scripts)
    : use.frame && (await locateByStack(use, use.frame, scripts));
  if (!found) return undefined;
  return { component: nameAsWritten(use.author.name, found), file: found.file, line: found.line };
}

/** esbuild renames the function in `const Row = memo(function Row…)` to `Row2`. */
function nameAsWritten(name: string | undefined, { text }: Found): string | undefined {
  return name && text && !text.includes(name) ? name.replace(/\d+$/, "") : name;
}
