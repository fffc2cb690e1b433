import type { Item } from "@loopback/api";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "../support/fixtures.ts";

test.use({ hubEnv: { LOOPBACK_TOKEN: "s3cret" } });

test("the official client lists the same tools on both transports, and waits on each", async ({
  hub,
  agent,
}) => {
  const overHttp = new Client({ name: "loopback-e2e", version: "1.0.0" });
  const requestInit = { headers: { Authorization: "Bearer s3cret" } };
  await overHttp.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", hub.url), { requestInit }),
  );
  const { tools } = await overHttp.listTools();
  expect(tools).toHaveLength(22);
  expect((await agent.client.listTools()).tools).toEqual(tools);

  for (const client of [overHttp, agent.client]) {
    // The report is filed only once the call has said that it is waiting.
    let filed: Promise<Item> | undefined;
    const onprogress = () => void (filed ??= hub.file());
    const wait = { project: "shop", agent: "codex", wait_seconds: 50 };
    const result = await client.callTool(
      { name: "loopback_next_feedback", arguments: wait },
      undefined,
      { onprogress },
    );
    expect(result.structuredContent).toMatchObject({
      item: { id: (await filed)?.id, status: "in_progress" },
    });
  }
  await overHttp.close();
});
