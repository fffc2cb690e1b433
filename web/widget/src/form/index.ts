import type { Core } from "../core.ts";
import { Filing } from "./filing.ts";

let filing: Filing | undefined;

/** Lets the person pick, write and send. It settles when they have finished or left. */
export function startReport(core: Core): Promise<void> {
  return (filing ??= new Filing(core)).start();
}

/** Reopens this tab's draft, and sends what waits in the outbox. It is safe to call often. */
export function resume(core: Core): Promise<void> {
  return (filing ??= new Filing(core)).resume();
}
