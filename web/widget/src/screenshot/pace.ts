/** Most pages are copied within the first turn, and so cannot change half-way. */
const FIRST_TURN_MS = 50;
const TURN_MS = 12;
const PATIENCE_MS = 30_000;

/** Splits long work into turns, so that the page and the form stay responsive. */
export class Pace {
  private turnEnd = performance.now() + FIRST_TURN_MS;
  private readonly deadline = performance.now() + PATIENCE_MS;

  async breathe(): Promise<void> {
    if (performance.now() < this.turnEnd) return;
    if (performance.now() > this.deadline) throw new Error("The page is too large to picture.");
    // A message, because timers are slowed in a background tab.
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    this.turnEnd = performance.now() + TURN_MS;
  }
}
