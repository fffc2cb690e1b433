import { contained, listen } from "../contain.ts";
import { instrumentConsole } from "../instrument/console.ts";
import { instrumentErrors } from "../instrument/errors.ts";
import type { Scope } from "../instrument/exchange.ts";
import { instrumentFetch } from "../instrument/fetch.ts";
import { inEveryFrame } from "../instrument/frames.ts";
import { instrumentResources } from "../instrument/resources.ts";
import { instrumentSockets } from "../instrument/sockets.ts";
import { instrumentXhr } from "../instrument/xhr.ts";
import { recordActions } from "./actions.ts";
import { formatLog } from "./format.ts";
import { readHandover, writeHandover } from "./handover.ts";
import { lineSignature, type Log, READ_LIMIT } from "./log.ts";
import { MOST_KEPT, trim } from "./recent.ts";
import { redact } from "./redact.ts";
import { recordRequests } from "./requests.ts";
import { watchSecrets } from "./secrets.ts";
import { isSensitive } from "./sensitive.ts";
import { createTimeline } from "./timeline.ts";
import type { Mask } from "./tokens.ts";
import { recordVisits } from "./visits.ts";

const MOST_ERRORS_PER_STEP = 3;
const MOST_FINGERPRINTS = 100;

/**
 * Remembers what the page and the person did. Masking waits until something is filed or stored:
 * the app's own calls stay cheap, and a secret is masked even if it was logged before we knew it.
 */
export class Recorder {
  readonly isSensitive = isSensitive;
  readonly mask: Mask;
  /** A masked copy of all that is remembered. Give it the element that a report is about. */
  readonly snapshot: (near: Node) => Log;

  constructor(shield: { readonly isActive: boolean }) {
    const { fingerprints, isLeaving, ...log } = readHandover();
    const known = new Set(fingerprints);
    const secrets = watchSecrets(known);
    const timeline = createTimeline(log);
    const onExchange = recordRequests(log, timeline, secrets.maskUnfinished);
    const watchActions = recordActions(log, timeline, secrets, shield);
    const visits = recordVisits(log, timeline);

    function onLine(level: string, args: unknown[]): void {
      const message = secrets.maskUnfinished(formatLog(args).slice(0, READ_LIMIT));
      log.lines.push({ at: Date.now(), level, message });
      trim(log.lines, MOST_KEPT, lineSignature);
      const step = level === "error" && timeline.cause();
      if (!step) return;
      const errors = new Set(step.errors).add(message.split("\n")[0]!);
      step.errors = [...errors].slice(0, MOST_ERRORS_PER_STEP);
    }

    this.mask = secrets.mask;
    this.snapshot = (near) => {
      for (const node of [document, near]) secrets.scan(node);
      return JSON.parse(redact(log, secrets.mask)) as Log;
    };

    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    visits.visit(arrival?.type ?? "navigate", isLeaving, arrival?.responseStatus);
    inEveryFrame((scope: Scope) => {
      // One by one, because a page may have frozen any of these.
      contained(watchActions)(scope);
      for (const instrument of [instrumentConsole, instrumentErrors]) {
        contained(instrument)(scope, onLine);
      }
      for (const instrument of [
        instrumentFetch,
        instrumentXhr,
        instrumentResources,
        instrumentSockets,
      ]) {
        contained(instrument)(scope, onExchange);
      }
    });

    // The next page may start before `pagehide`, and phones may skip `beforeunload`.
    for (const type of ["beforeunload", "pagehide"]) {
      listen(window, type, () =>
        writeHandover({
          ...this.snapshot(document),
          fingerprints: [...known].slice(-MOST_FINGERPRINTS),
          isLeaving: visits.isLeaving(),
        }),
      );
    }
    listen<PageTransitionEvent>(window, "pageshow", ({ persisted }) => {
      if (!persisted) return;
      // Other pages have added to the story while this one was frozen.
      const { fingerprints, isLeaving, ...later } = readHandover();
      Object.assign(log, later);
      for (const fingerprint of fingerprints) known.add(fingerprint);
      visits.visit("back_forward", isLeaving);
    });
  }
}
