import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Filed, Item, Report } from "@loopback/api";
import { Agent } from "../../support/agent.ts";
import { startLoopback } from "../../support/process.ts";
import { expect, test as base } from "./fixtures.ts";

const ADDRESSES = /Shop +(\S+)\s+Queue +(\S+)\s+Files +(.+)\s+Store +(.+)\n/;
const EMAIL_COLUMN = "  email      TEXT    NOT NULL,\n";

type Demo = Awaited<ReturnType<typeof startDemo>>;

/** Tests with the demo running, and `agent` on its store. */
export const test = base.extend<{ demo: Demo }>({
  demo: async ({ scratch }, use) => {
    const demo = await startDemo(path.join(scratch, "shop"));
    await use(demo);
    await demo.stop();
  },
  agent: async ({ demo }, use) => {
    const agent = await Agent.connect(demo.store);
    await use(agent);
    await agent.close();
  },
});

export { expect };

/** Runs `loopback demo` in the folder, and reads from its output where everything is. */
async function startDemo(folder: string) {
  const args = ["demo", "--no-open", "--port", "0", "--dir", folder];
  const { output, printed, stop } = await startLoopback(args, ADDRESSES);
  const [, shopUrl, queueUrl, files, store] = ADDRESSES.exec(output)!;
  const hubUrl = new URL(queueUrl!).origin;

  async function json<T>(route: string, init: RequestInit = {}): Promise<T> {
    const headers = { Accept: "application/json", "Content-Type": "application/json" };
    const response = await fetch(hubUrl + route, { ...init, headers });
    if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`);
    return (await response.json()) as T;
  }

  return {
    shopUrl: shopUrl!,
    hubUrl,
    files: files!,
    store: store!,
    printed,
    stop,
    item: (id: string) => json<Item>(`/feedback/${id}`),
    async file(report: Partial<Report>): Promise<Item> {
      const body = JSON.stringify({ project: "demo-shop", type: "ui", ...report });
      return (await json<Filed>("/ingest", { method: "POST", body })).item;
    },
    /** Mends the checkout as an agent would, by adding the missing column. */
    async fixSchema(): Promise<void> {
      const file = path.join(files!, "schema.sql");
      const schema = await readFile(file, "utf8");
      if (!schema.includes(EMAIL_COLUMN)) throw new Error(`${file} has no email column.`);
      await writeFile(file, schema.replace(EMAIL_COLUMN, `${EMAIL_COLUMN}  gift_note  TEXT,\n`));
    },
  };
}
