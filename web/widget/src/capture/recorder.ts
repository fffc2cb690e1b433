import type { NetworkEntry } from "@loopback/api";
import { contained } from "../contain.ts";
import { type ConsoleLevel, instrumentConsole } from "../instrument/console.ts";
import { instrumentErrors } from "../instrument/errors.ts";
import type { Exchange } from "../instrument/exchange.ts";
import { instrumentFetch } from "../instrument/fetch.ts";
import { instrumentXhr } from "../instrument/xhr.ts";
import { selectorFor } from "../locator.ts";
import { currentRoute } from "../route.ts";
import { clip, parseObject } from "../text.ts";
import { contextOf, markupOf } from "./element.ts";
import { formatLog } from "./format.ts";
import { type Visit, watchJourney } from "./journey.ts";
import { mask } from "./mask.ts";
import { watchPasswords } from "./passwords.ts";
import { isSensitive } from "./sensitive.ts";
import { Recent } from "./recent.ts";

/** All that a report carries besides the person's words, in the hub's own field names. */
export interface Evidence {
  route: string;
  url: string;
  dom_selector?: string;
  console: string[];
  network: NetworkEntry[];
  extra: {
    failed_responses: FailedResponse[];
    context?: object;
    journey: Visit[];
    element_html: string;
    viewport: string;
    user_agent: string;
  };
}

export interface FailedResponse {
  url: string;
  method: string;
  status: number;
  body: string;
}

const TEXT_LIMIT = 2000;
const BODY_LIMIT = 2048;
const CONTEXT_LIMIT = 16_000;

/** Remembers what the page did. Text is masked and cut as it arrives, and no value is held. */
export class Recorder {
  private readonly lines = new Recent<string>();
  private readonly requests = new Recent<FailedResponse & { ms: number }>();
  private readonly passwords = watchPasswords();
  private readonly journey = watchJourney((route) => this.clean(route));

  readonly isSensitive = isSensitive;
  readonly mask = (text: string): string => mask(text, this.passwords());

  constructor(
    readonly shield: { readonly isActive: boolean },
    readonly endpoint: string,
  ) {
    const recordExchange = (exchange: Exchange) => this.recordExchange(exchange);
    // One by one, because a page may have frozen any of these.
    contained(instrumentConsole)((level, args) => this.recordLine(level, args));
    contained(instrumentErrors)((kind, thrown) => this.recordLine("error", [kind, thrown]));
    contained(instrumentFetch)(recordExchange);
    contained(instrumentXhr)(recordExchange);
  }

  evidenceFor(element: Element): Evidence {
    const requests = this.requests.all();
    const failures = this.requests.failures();
    return {
      route: currentRoute(),
      url: this.clean(location.href),
      dom_selector: selectorFor(element),
      console: this.lines.all(),
      network: requests.map(({ url, method, status, ms }) => ({ url, method, status, ms })),
      extra: {
        failed_responses: failures.map(({ url, method, status, body }) => ({
          url,
          method,
          status,
          body,
        })),
        context: this.contextFor(element),
        journey: this.journey(),
        element_html: this.clean(markupOf(element)),
        viewport: `${innerWidth}x${innerHeight}`,
        user_agent: navigator.userAgent,
      },
    };
  }

  private contextFor(element: Element): object | undefined {
    const context = contextOf(element);
    if (context === undefined) return undefined;
    const raw = this.clean(context, CONTEXT_LIMIT);
    return parseObject(raw) ?? { raw };
  }

  private recordLine(level: ConsoleLevel, args: unknown[]): void {
    const line = this.clean(`[${level}] ${formatLog(args)}`);
    if (level === "error") this.lines.addFailure(line);
    else this.lines.addNoise(line);
  }

  private recordExchange({ method, url, status, ms, readFailure }: Exchange): void {
    const request = {
      url: this.clean(absolute(url)),
      method: method.toUpperCase(),
      status,
      ms: Math.round(ms),
      body: "",
    };
    if (!readFailure) return this.requests.addNoise(request);
    this.requests.addFailure(request);
    contained(readFailure)((text) => (request.body = this.clean(text, BODY_LIMIT)));
  }

  private clean(text: string, limit = TEXT_LIMIT): string {
    return clip(mask(text, this.passwords()), limit);
  }
}

function absolute(url: string): string {
  // A data URL is its whole content, and a malformed one may be the very bug.
  if (url.startsWith("data:")) return clip(url, 60);
  try {
    return new URL(url, document.baseURI).href;
  } catch {
    return url;
  }
}
