// Operators sign in at a real oidc-provider, and reach a device with the official MCP client.
import { execFile } from "node:child_process";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { type } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { snippets } from "./docs/snippets.ts";
import { Agent } from "./support/agent.ts";
import { expect, test as base } from "./support/fixtures.ts";
import { Issuer } from "./support/issuer.ts";
import { type Environment, runLoopback, startLoopback } from "./support/process.ts";
import { findLoopback } from "./support/programs.ts";

interface SignIn {
  status: string;
  verification_uri: string;
  user_code: string;
}

interface Site {
  issuer: Issuer;
  bridge: Agent;
  /** An operator's environment. */
  env: Environment;
}

const test = base.extend<{ site: Site }>({
  site: async ({ scratch, db }, use) => {
    const issuer = await Issuer.start();
    await mkdir(path.join(scratch, "root"));
    await writeFile(path.join(scratch, "deny.txt"), "");
    const owner = { HOME: scratch, LOOPBACK_RELAY_SECRET: "a secret that is long enough" };
    const start = (line: string, ready: RegExp, more: Environment) =>
      startLoopback(line.split(" "), ready, { ...owner, ...more }, scratch);

    const relay = await start("remote relay --port 0 --deny deny.txt --heartbeat 1s", /Revoked/, {
      LOOPBACK_AIROPS_ISSUER: issuer.url,
    });
    const url = /ws:\S+/.exec(relay.output)![0];
    const token = await runLoopback(["remote", "enroll", "--fingerprint", "kiosk"], owner);
    const device = await start(
      `remote agent --relay ${url} --fingerprint kiosk --root root --allow run --log audit.log`,
      /connected to/,
      { LOOPBACK_PROVISIONING_TOKEN: token.stdout },
    );
    const env = {
      HOME: scratch,
      LOOPBACK_RELAY_URL: url,
      LOOPBACK_ISSUER: issuer.url,
      LOOPBACK_NO_KEYCHAIN: "1",
    };
    const bridge = await Agent.connect(db, env, { args: ["mcp", "--tools", "remote"] });
    await use({ issuer, bridge, env });
    await bridge.close();
    await Promise.all([device.stop(), relay.stop(), issuer.close()]);
  },
});

async function signIn({ bridge, issuer }: Site): Promise<SignIn> {
  const pending = await bridge.call<SignIn>("remote_login", {});
  expect(pending.status).toBe("pending");
  await issuer.approve(pending.verification_uri, "ops", pending.user_code);
  return bridge.call<SignIn>("remote_login", {});
}

test("an operator signs in at the terminal, acts under that name, and signs out", async ({
  site: { bridge, env, issuer },
  scratch,
}) => {
  await expect(bridge.call("remote_info", {})).rejects.toThrow("Error: EAUTH: nobody is signed in");
  const login = await startLoopback(["remote", "login"], /the code \S+\n/, env);
  await issuer.approve(/http\S+/.exec(login.output)![0], "ops");
  await expect.poll(login.printed, { timeout: 30_000 }).toContain("Signed in as ops@example.com");

  const whoami = await runLoopback(["remote", "whoami", "--json"], env);
  expect(JSON.parse(whoami.stdout)).toMatchObject({ name: "ops@example.com", may_operate: true });
  const kept = await stat(path.join(scratch, ".config/loopback/credentials.json"));
  expect(kept.mode & 0o777).toBe(0o600);
  expect(await bridge.call("remote_run", { command: "echo up" })).toEqual({
    exitCode: 0,
    stdout: "up\n",
    stderr: "",
  });
  expect(await readFile(path.join(scratch, "audit.log"), "utf8")).toContain(
    '"operator":"ops@example.com"',
  );

  expect((await runLoopback(["remote", "logout"], env)).stdout).toBe("Signed out.\n");
  expect(issuer.counts.revocations).toBe(1);
  expect((await runLoopback(["remote", "whoami"], env)).code).toBe(1);
  await expect(() => expect(bridge.call("remote_info", {})).rejects.toThrow("EAUTH")).toPass();
});

test("a call outlasts its token, which refreshes itself, until the operator is revoked", async ({
  site,
  scratch,
}) => {
  site.issuer.settings.tokenSeconds = 9;
  expect(await signIn(site)).toMatchObject({ status: "signed_in", name: "ops@example.com" });

  const ran = await site.bridge.call("remote_run", { command: "sleep 10; echo late" });
  expect(ran).toMatchObject({ stdout: "late\n" });
  expect(site.issuer.counts.refreshes).toBeGreaterThan(0);

  const revoking = "echo OPS@example.com > ../deny.txt; sleep 600";
  await expect(site.bridge.call("remote_run", { command: revoking })).rejects.toThrow(
    "Error: EACCES: ops@example.com is revoked",
  );
  await expect.poll(() => readFile(path.join(scratch, "audit.log"), "utf8")).toContain("ECANCELED");
});

test("the manual's script drives the bridge", async ({ site }) => {
  await signIn(site);
  const [script] = snippets("remote-tools.md", "sh", "From a script");
  const env = { ...site.env, PATH: `${path.dirname(findLoopback())}:/usr/bin:/bin` };
  const run = (text: string) =>
    promisify(execFile)("bash", ["-eo", "pipefail", "-c", text], { env });

  const ran = { exitCode: 0, stdout: `${type()}\n`, stderr: "" };
  expect(JSON.parse((await run(script!)).stdout)).toEqual(ran);
  await expect(run(`${script}remote list_dir {}`)).rejects.toThrow("Error: EACCES: kiosk does not");
});

for (const [name, settings, refusal] of [
  ["without the permission", { withholdPermission: true }, /EACCES: .*loopback\.operate/],
  ["for another audience", { audience: "another-service" }, /EAUTH: .*audience/],
] as const) {
  test(`a token ${name} is refused`, async ({ site }) => {
    Object.assign(site.issuer.settings, settings);
    await expect(signIn(site).then(() => site.bridge.call("remote_info", {}))).rejects.toThrow(
      refusal,
    );
  });
}
