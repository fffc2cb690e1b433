import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { test } from "./fixtures.ts";

test("a missing, old or misnamed binary is explained, and one installed later is found", async ({
  server,
  install,
  openWindow,
}, info) => {
  const editor = await openWindow("shop");
  const missing = editor.notification("cannot find its program");
  await expect(missing).toBeVisible();
  const advice = editor.page
    .locator(".sidebar .welcome-view-content")
    .filter({ hasText: "loopback" });
  await expect(advice).toContainText("cargo install --locked");
  await editor.page.screenshot({ path: info.outputPath("missing.png") });
  await missing.getByRole("button", { name: "How to Install" }).click();
  await expect(editor.panel.getByRole("heading", { name: "Install the program" })).toBeVisible();

  // A release from before the inbox refuses `ask`.
  const old = '#!/bin/sh\n[ "$1" = --version ] && echo "loopback 0.9.0" || exit 2\n';
  mkdirSync(path.join(server.home, "bin"));
  writeFileSync(path.join(server.home, "bin/loopback"), old, { mode: 0o755 });
  await advice.getByRole("button", { name: "Look Again" }).click();
  await expect(
    editor.notification(/Loopback 0\.9\.0, at .*bin\/loopback, is too old/),
  ).toBeVisible();

  server.configure({ "feedback-loop.binaryPath": "~/tools/loopback" });
  const misnamed = editor.notification(/cannot run .*tools\/loopback/);
  await expect(misnamed).toBeVisible();
  install("tools");
  await misnamed.getByRole("button", { name: "Look Again" }).click();
  await editor.isConnected();
});

test("the server comes back when it dies, restarts on command, and ends with the window", async ({
  server,
  install,
  openWindow,
}) => {
  const servers = () => {
    const logs = path.join(server.home, "data/logs");
    const files = readdirSync(logs, { recursive: true, encoding: "utf8" });
    const text = files
      .filter((file) => file.endsWith("/Loopback.log"))
      .map((file) => readFileSync(path.join(logs, file), "utf8"));
    return [...text.join().matchAll(/as process (\d+)/g)].map((match) => Number(match[1]));
  };
  const living = () => servers().map(isAlive);

  install(".cargo/bin");
  const editor = await openWindow("shop");
  await editor.isConnected();
  await expect.poll(living).toEqual([true]);

  process.kill(servers()[0]!, "SIGKILL");
  await expect.poll(living).toEqual([false, true]);
  await editor.isConnected();

  await editor.run("Loopback: Restart the Server");
  await expect.poll(living).toEqual([false, false, true]);
  await editor.isConnected();

  await editor.page.goto("about:blank");
  await expect.poll(living).toEqual([false, false, false]);
});

test("a server that cannot start is reported in its own words", async ({
  server,
  install,
  openWindow,
}) => {
  install("bin");
  mkdirSync(path.join(server.home, ".loopback"));
  writeFileSync(
    path.join(server.home, ".loopback/loopback.db"),
    "This is no database. ".repeat(50),
  );
  const editor = await openWindow("shop");
  await expect(editor.notification(/keeps stopping: error: .*loopback\.db/)).toBeVisible();

  rmSync(path.join(server.home, ".loopback"), { recursive: true });
  await editor.isConnected();
});

test("VS Code lists the MCP server, starts it, and finds its tools", async ({
  install,
  openWindow,
}) => {
  install("bin");
  const editor = await openWindow("shop");
  await editor.isConnected();

  await editor.run("MCP: List Servers");
  await editor.choose("Loopback");
  await editor.choose("Start Server");
  await editor.run("MCP: List Servers");
  await editor.choose("Loopback");
  await editor.choose("Show Output");
  await expect(editor.page.locator(".panel .view-lines")).toContainText(/Discovered\s\d+\stools/);
});

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
