import { originalPositionFor, sourceContentFor, type TraceMap } from "@jridgewell/trace-mapping";

export interface Position {
  line: number;
  column: number;
}

/** A position in a source file. Both numbers count from 1. */
export interface Original extends Position {
  file: string;
  /** The whole file, if the map holds it. */
  text: string | undefined;
}

/** A script as it is served now, which after an edit is not what the page ran. */
export class Script {
  constructor(
    /** Absent for code that ran on a server. */
    readonly code: string | undefined,
    private readonly map: TraceMap,
    private readonly fileOf: (source: string) => string,
    /** Whether its server says that it changed after the page loaded it. */
    readonly isNewerThanPage = false,
  ) {}

  original({ line, column }: Position): Original | undefined {
    if (line < 1 || column < 1) return undefined;
    const found = originalPositionFor(this.map, { line, column: column - 1 });
    if (found.source === null) return undefined;
    return { ...this.source(found.source), line: found.line, column: found.column + 1 };
  }

  originalAt(offset: number): Original | undefined {
    const lines = (this.code ?? "").slice(0, offset).split("\n");
    return this.original({ line: lines.length, column: lines.at(-1)!.length + 1 });
  }

  offsetOf({ line, column }: Position): number | undefined {
    const lines = this.code?.split("\n", line) ?? [];
    if (column > (lines[line - 1]?.length ?? 0)) return undefined;
    return lines.slice(0, -1).reduce((sum, each) => sum + each.length + 1, column - 1);
  }

  /** The one file that it was made from, unless it is a bundle. */
  soleSource(): Pick<Original, "file" | "text"> | undefined {
    const [source, ...others] = new Set(this.map.resolvedSources);
    return source === undefined || others.length > 0 ? undefined : this.source(source);
  }

  private source(source: string): Pick<Original, "file" | "text"> {
    return { file: this.fileOf(source), text: sourceContentFor(this.map, source) ?? undefined };
  }
}
