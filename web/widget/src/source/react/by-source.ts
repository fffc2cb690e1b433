// React 18: the compiler passes each tag's place to `jsxDEV`.
import { plainPath } from "../root.ts";
import type { Scripts } from "../scripts.ts";
import { type Call, callsIn } from "./calls.ts";
import type { DebugSource } from "./fiber.ts";
import type { Found } from "./index.ts";

export async function locateBySource(source: DebugSource, scripts: Scripts): Promise<Found> {
  const file = plainPath(source.fileName);
  if (!scripts.viteBase) return { file, line: source.lineNumber };

  // A Vite plugin may have put lines above the code before the compiler counted them. So the
  // numbers only identify the call, and the module's map says where that came from.
  const script = await scripts.of(file);
  const call = callsIn(script?.code ?? "").find((each) => isCallOf(source, each));
  return { ...script?.soleSource(), file, line: call && script?.originalAt(call.offset)?.line };
}

function isCallOf(source: DebugSource, { arguments: [, , , , place] }: Call): boolean {
  return (["lineNumber", "columnNumber"] as const).every((name) => {
    const written = place?.kind === "object" ? place.members.get(name) : undefined;
    return written?.kind === "literal" && written.value === source[name];
  });
}
