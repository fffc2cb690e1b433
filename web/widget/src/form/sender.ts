import type { Item, Report } from "@loopback/api";
import type { Evidence } from "../capture/recorder.ts";
import type { HubClient } from "../hub.ts";
import type { Words } from "./fields.ts";

/** Files one report, so that a retry after a lost answer does not file it twice. */
export class Sender {
  // The hub matches on the key and the body together, so edited words are a new report.
  private readonly idempotencyKey = randomKey();

  constructor(private readonly hub: HubClient) {}

  send(words: Words, evidence: Evidence): Promise<Item> {
    const { project } = this.hub.config;
    const report: Report = { project, source: "widget", reporter: "human", ...words, ...evidence };
    return this.hub.file(JSON.stringify(report), this.idempotencyKey);
  }
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
