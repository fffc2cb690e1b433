import type { Pin, PinPage } from "@loopback/api";
import type { Config } from "../config.ts";

const TIMEOUT_MS = 15_000;
const LARGEST_PAGE = "1000";

/** Fetches all of a route's pins, however many pages they fill. */
export async function listPins(
  { endpoint, project }: Config,
  unrecordedFetch: typeof fetch,
  route: string,
): Promise<Pin[]> {
  const query = new URLSearchParams({ view: "pins", project, route, limit: LARGEST_PAGE });
  const pins: Pin[] = [];
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const url = `${endpoint}/feedback?${query}&offset=${offset}`;
    // A refusal has no items, so it throws below.
    const page = (await (await unrecordedFetch(url, { signal })).json()) as PinPage;
    pins.push(...page.items);
    offset = page.next_offset;
  }
  return pins;
}
