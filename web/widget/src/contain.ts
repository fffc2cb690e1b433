// Every way into our code passes through here, so that no fault of ours reaches the app.

// Taken before the console is patched, and kept for the files that load after that: our faults
// do not belong in the app's reports.
const DEBUG = Symbol.for("loopback.debug");
const shared = globalThis as { [DEBUG]?: Console["debug"] };
const debug = (shared[DEBUG] ??= console.debug.bind(console));

export function noteFault(fault: unknown): void {
  debug("Loopback:", fault);
}

/** Wraps a callback so that it neither throws nor leaves a rejection unhandled. */
export function contained<Args extends unknown[]>(
  callback: (...args: Args) => unknown,
): (...args: Args) => void {
  return (...args) => {
    try {
      const result = callback(...args);
      if (result instanceof Promise) result.catch(noteFault);
    } catch (fault) {
      noteFault(fault);
    }
  };
}

export function listen<Heard extends Event = Event>(
  target: EventTarget,
  type: string,
  listener: (event: Heard) => unknown,
  options?: AddEventListenerOptions,
): void {
  target.addEventListener(type, contained(listener) as EventListener, options);
}
