// The manual's commands register the bridge, and each real client reads a device's file through it.
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { snippets } from "../e2e/docs/snippets.ts";
import { runLoopback, startLoopback } from "../e2e/support/process.ts";
import { claude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { expect, test } from "./support/fixtures.ts";
import { gemini } from "./support/gemini.ts";

const [commands] = snippets("remote-tools.md", "sh", "Registering the bridge");

for (const [client, flags] of [
  [claude, ["--allowedTools", "mcp__loopback-remote"]],
  [codex, []],
  [gemini, ["--allowed-mcp-server-names", "loopback-remote"]],
] as const) {
  test(`${client.name} reads a log on a device`, async ({ converse, machine, scratch }) => {
    const home = path.join(scratch, "device");
    await mkdir(path.join(home, "root"), { recursive: true });
    await writeFile(path.join(home, "root/app.log"), "The printer is out of paper\n");
    const env = { HOME: home, LOOPBACK_RELAY_SECRET: "a secret that is long enough" };
    const enroll = async (...who: string[]) =>
      (await runLoopback(["remote", "enroll", ...who], env)).stdout.trim();
    const relay = await startLoopback(["remote", "relay", "--port", "0"], /Revoked/, env);
    const url = /ws:\S+/.exec(relay.output)![0];
    const agent = `remote agent --relay ${url} --fingerprint kiosk --root root --provisioning-token`;
    const token = await enroll("--fingerprint", "kiosk");
    const device = await startLoopback([...agent.split(" "), token], /connected to/, env, home);

    const line = commands!.split("\n").find((line) => line.startsWith(client.command))!;
    const aimed = line
      .replace("wss://relay.example.com", url)
      .replace("=TOKEN", `=${await enroll("--operator", "ops")}`);
    expect(aimed).toContain(url);

    const model = await converse(client, async (provider) => {
      const added = await machine.runClient(client.script, aimed.split(" ").slice(1), {});
      expect(added.code, added.stderr).toBe(0);
      const args = [...client.headless("Why does the kiosk not print?"), ...flags];
      return machine.runClient(client.script, args, { ...provider, ENABLE_TOOL_SEARCH: "false" });
    });
    // Codex keeps a server's tools out of its list, and offers them to its scripts.
    const input = 'text(await tools.mcp__loopback_remote__remote_read_file({ path: "app.log" }))';
    const read = await (client === codex
      ? model.call("exec", { input })
      : model.call("remote_read_file", { path: "app.log" }));
    expect(read).toContain("out of paper");
    await model.finish();
    await Promise.all([device.stop(), relay.stop()]);
  });
}
