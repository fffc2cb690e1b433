import type { Filed, Item, Pin, PinPage, Problem } from "@loopback/api";
import type { Config } from "./config.ts";
import { parseObject } from "./text.ts";

// Taken before `fetch` is patched, which keeps our own requests out of reports.
const unrecordedFetch = fetch.bind(window);

const TIMEOUT_MS = 15_000;
const LARGEST_PAGE = "1000";

/** The hub's routes that are open to any page. A failure's message is fit to show to a person. */
export class HubClient {
  constructor(readonly config: Config) {}

  async listPins(route: string): Promise<Pin[]> {
    const { project } = this.config;
    const query = new URLSearchParams({ view: "pins", project, route, limit: LARGEST_PAGE });
    const pins: Pin[] = [];
    for (;;) {
      const page = await this.request<PinPage>(`/feedback?${query}`);
      pins.push(...page.items);
      if (page.next_offset === undefined) return pins;
      query.set("offset", String(page.next_offset));
    }
  }

  /** Sending the same key and body again gives the first item back. */
  async file(body: string, idempotencyKey: string): Promise<Item> {
    const headers = { "Content-Type": "application/json", "Idempotency-Key": idempotencyKey };
    return (await this.request<Filed>("/ingest", { method: "POST", headers, body })).item;
  }

  itemUrl(id: string): string {
    return `${this.config.endpoint}/queue/${encodeURIComponent(id)}`;
  }

  queueUrl(): string {
    return `${this.config.endpoint}/queue?project=${encodeURIComponent(this.config.project)}`;
  }

  private async request<Answer>(path: string, init?: RequestInit): Promise<Answer> {
    const { endpoint } = this.config;
    let response: Response;
    let answer: object | undefined;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      response = await unrecordedFetch(endpoint + path, { ...init, signal });
      answer = parseObject(await response.text());
    } catch {
      throw new Error(`The hub at ${endpoint} did not answer. Is it running?`);
    }
    if (response.ok && answer) return answer as Answer;

    const { error, issues = [], hint } = (answer ?? {}) as Partial<Problem>;
    if (!error) throw new Error(`${endpoint} answered ${response.status}, but not as a hub does.`);
    const reasons = [error, ...issues.map(({ path, message }) => `${path}: ${message}`), hint];
    throw new Error(reasons.filter(Boolean).join("\n"));
  }
}
