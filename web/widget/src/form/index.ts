import type { Core } from "../core.ts";

/** Lets the person pick, write and send. It settles when they have finished or left. */
export const startReport: (core: Core) => Promise<void> = () => Promise.resolve();

/** Reopens this tab's draft, and sends what waits in the outbox. */
export const resume: (core: Core) => Promise<void> = () => Promise.resolve();
