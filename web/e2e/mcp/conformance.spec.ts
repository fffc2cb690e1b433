// The protocol's own conformance suite. Its other scenarios need fixture tools, or capabilities that we do not offer.
import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { promisify } from "node:util";
import { expect, test } from "../support/fixtures.ts";

const SUITE = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/conformance/dist/index.js",
);
const RUN_SUITE = ["--import", new URL("node20.js", import.meta.url).href, SUITE];

const CHECKS_BY_SCENARIO = {
  "server-initialize": 1,
  ping: 1,
  "tools-list": 1,
  "dns-rebinding-protection": 2,
  // Its checks need a session, so for a stateless server it stops after the handshake.
  "server-sse-multiple-streams": 0,
};

for (const [scenario, checks] of Object.entries(CHECKS_BY_SCENARIO)) {
  test(`conformance: ${scenario}`, async ({ hub, scratch }) => {
    const args = [...RUN_SUITE, "server", "--url", `${hub.url}/mcp`, "--scenario", scenario];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: scratch });
    expect(stdout).toContain(`Passed: ${checks}/${checks}, 0 failed`);
  });
}
