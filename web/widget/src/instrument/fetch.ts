import { contained, noteFault } from "../contain.ts";
import { BODY_READ_LIMIT, type Exchange, type ExchangeListener } from "./exchange.ts";
import { patch } from "./patch.ts";

/** How long a failure's body may trickle in before we let go of our copy. */
const BODY_WAIT_MS = 5000;

type FetchArgs = Parameters<typeof fetch>;
type Outcome = Pick<Exchange, "status" | "readFailure">;

export function instrumentFetch(listener: ExchangeListener): void {
  patch(window, "fetch", (proceed, args) => {
    const startedAt = performance.now();
    const report = (outcome: Outcome) =>
      listener({ ...requestLine(args), ms: performance.now() - startedAt, ...outcome });

    const pending = proceed();
    pending.then(
      contained((response) => report(outcomeOf(response))),
      contained((error: unknown) => {
        if (!wasAborted(args)) report({ status: 0, readFailure: (give) => give(String(error)) });
        disown(error);
      }),
    );
    // Ours now counts as handled. The app gets a fresh one, so a rejection that it ignores does not.
    return pending.then();
  });
}

/**
 * Chromium fires no `unhandledrejection` for an error that it traces to a script of another origin,
 * as ours usually is. Setting the stack, even to itself, drops that trace and keeps the text.
 */
function disown(error: unknown): void {
  if (error instanceof Error && error.stack) error.stack = String(error.stack);
}

function requestLine([input, init]: FetchArgs): Pick<Exchange, "method" | "url"> {
  const request = input instanceof Request ? input : { method: "GET", url: String(input) };
  return { method: init?.method ?? request.method, url: request.url };
}

/** A request that ran out of time failed. One that the app called off did not. */
function wasAborted([input, init]: FetchArgs): boolean {
  const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
  return !!signal?.aborted && (signal.reason as Error | null)?.name !== "TimeoutError";
}

function outcomeOf(response: Response): Outcome {
  const { status } = response;
  // A success is never cloned: a clone that is not read buffers the whole stream.
  if (status < 400) return { status };
  return { status, readFailure: (onText) => readStart(response.clone(), onText) };
}

async function readStart(copy: Response, onText: (textSoFar: string) => void): Promise<void> {
  const reader = copy.body?.getReader();
  if (!reader) return;
  const release = () => void reader.cancel().catch(noteFault);
  const timer = setTimeout(release, BODY_WAIT_MS);
  const decoder = new TextDecoder();
  try {
    for (let text = "", room = BODY_READ_LIMIT; room > 0;) {
      const { value } = await reader.read();
      if (!value) return;
      text += decoder.decode(value.subarray(0, room), { stream: true });
      room -= value.length;
      onText(text);
    }
  } finally {
    clearTimeout(timer);
    release();
  }
}
