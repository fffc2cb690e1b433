import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import type { Verdict } from "../support/hub.ts";
import { browserEnvironment, runLoopback } from "../support/process.ts";
import { checkout, expect, HTML_TYPE, JSON_TYPE, PAY, test } from "./fixtures.ts";

test("a replay reproduces a bug, and then earns its green", async ({
  agent,
  db,
  hub,
  scratch,
  shop,
  widget,
}) => {
  const id = await shop.reportFailure();
  await agent.call("loopback_claim_feedback", { id, agent: "mender" });
  await agent.call("loopback_update_status", { id, status: "fixed" });

  shop.answer(500, '{"error":"another cause","api_key":"abcdef123456"}');
  const answer = await agent.client.callTool({
    name: "loopback_verify_feedback",
    arguments: { id },
  });
  expect(answer.structuredContent).toMatchObject({
    outcome: "still_failing",
    status: "in_progress",
    requests: [
      { then: { status: 500 }, now: { body: '{"error":"another cause","api_key":"[masked]"}' } },
    ],
    errors: [{ text: expect.stringContaining("Payment failed"), then: true, now: true }],
  });
  expect(answer.content).toMatchObject([
    {
      text: expect.stringMatching(/^outcome: still_failing[^]*```data[^]*another cause/),
    },
    { type: "image", mimeType: "image/jpeg" },
  ]);
  expect(shop.payments).toEqual(["For Ada", "For Ada"]);

  const git = (...args: string[]) => execFileSync("git", args, { cwd: scratch, encoding: "utf8" });
  git("init", "--quiet");
  git(
    "-c",
    "user.name=x",
    "-c",
    "user.email=x@example.com",
    "commit",
    "--allow-empty",
    "-qm",
    "Fix",
  );
  shop.answer(200);
  const { code, stdout } = await runLoopback(
    ["verify", id, "--db", db],
    browserEnvironment(),
    scratch,
  );
  expect(stdout).toContain("POST /api/pay had failed with 500, and now answers 200.");
  expect(code).toBe(0);

  const item = await hub.item(id);
  expect(item).toMatchObject({ status: "verified", verified_by: "replay", resolution: "verified" });
  expect(item.proofs).toMatchObject([
    { outcome: "still_failing" },
    { outcome: "fixed", commit: git("rev-parse", "HEAD").trim() },
  ]);
  const picture = item.attachments!.find((file) => file.id === item.proofs![1]!.screenshot)!;
  expect([...(await readFile(picture.path)).subarray(0, 2)]).toEqual([0xff, 0xd8]);
  await widget.expectColour("Paying fails", "green");

  // The agent's word, given afterwards, does not take the place of the proof.
  const resolved = await agent.call("loopback_resolve_feedback", { id, resolution: "verified" });
  expect(resolved.verified_by).toBe("replay");
});

test("no false fix of a failing request comes out fixed", async ({ app, hub, shop }) => {
  const id = await shop.reportFailure();
  const outcomeOf = async (): Promise<string> => {
    const { outcome, reasons, status }: Verdict = await hub.verify(id);
    expect(status).toBe("open");
    return `${outcome}: ${reasons[0]}`;
  };

  shop.serve(checkout(`try { ${PAY} } catch {}`));
  expect(await outcomeOf()).toBe("still_failing: POST /api/pay still fails with 500.");
  shop.serve(checkout());
  shop.answer(404);
  expect(await outcomeOf()).toBe("still_failing: POST /api/pay fails with 404.");
  shop.answer(200, '{"data":null,"errors":[{"message":"no"}]}');
  expect(await outcomeOf()).toBe("still_failing: POST /api/pay answers 200 with errors.");
  app.answer("/login", 200, "<!doctype html><input type=password>", HTML_TYPE);
  shop.answer(302, "", { Location: "/login" });
  expect(await outcomeOf()).toMatch(/^inconclusive: A sign-in is in the way: POST .* to \/login/);

  shop.answer(200);
  shop.serve(checkout(`window.fetch = async () => new Response("{}"); ${PAY}`));
  expect(await outcomeOf()).toMatch(/^inconclusive: POST \/api\/pay is no longer made/);
  shop.serve(checkout().replace(/<button.*<\/button>/, ""));
  expect(await outcomeOf()).toMatch(/^inconclusive: Step \d \(Click "Pay"\).* is gone\.$/);

  // One picture is kept for each outcome, beside the reporter's own.
  expect((await hub.item(id)).attachments).toHaveLength(3);
  await app.stop();
  expect(await outcomeOf()).toMatch(/^inconclusive: The app is down.*ERR_CONNECTION_REFUSED/);
});

test("subtler false fixes do not either", { tag: "@slow" }, async ({ app, hub, shop }) => {
  const id = await shop.reportFailure();
  const reasonOf = async () => {
    const { outcome, reasons } = await hub.verify(id);
    return `${outcome}: ${reasons[0]}`;
  };

  shop.answer(200, '{"ok":false}');
  expect(await reasonOf()).toMatch(/^still_failing.*an error in its body/);
  shop.answer(200, "<!doctype html><title>Shop</title>", HTML_TYPE);
  expect(await reasonOf()).toMatch(/^inconclusive.*answers with a web page/);
  shop.answer(401);
  expect(await reasonOf()).toMatch(/^inconclusive: A sign-in is in the way/);
  shop.answer(200);
  shop.serve(checkout(`${PAY}; setTimeout(() => receipt.print(), 600)`));
  expect(await reasonOf()).toMatch(/^still_failing: Something new broke.*receipt is not defined/);
  shop.serve(checkout(`${PAY}; fetch("/api/receipt")`));
  expect(await reasonOf()).toBe(
    "still_failing: Something new broke: GET /api/receipt fails with 404.",
  );
  shop.serve(checkout(PAY, '<div id="veil" style="position:fixed;inset:0"></div>'));
  expect(await reasonOf()).toMatch(/^inconclusive.*is covered by "div#veil"/);

  shop.serve(checkout(`${PAY}; result.textContent = "Could not take your payment"`));
  expect(await reasonOf()).toMatch(/^inconclusive.*the page says "Could not take/);

  // A check that has failed cannot be dropped to get the green.
  shop.serve(checkout());
  await hub.verify(id, "--expect", "page:text_present=Receipt");
  expect(await hub.verify(id)).toMatchObject({ outcome: "fixed", status: "fixed" });

  let tries = 0;
  app.route("/api/pay", (_, response) => response.writeHead(tries++ ? 200 : 500).end("{}"));
  shop.serve(checkout(`await fetch("/api/pay", { method: "POST" }); ${PAY}`));
  expect(await reasonOf()).toBe("still_failing: POST /api/pay still fails with 500.");
});

test(
  "an error that is only hidden has not been fixed",
  { tag: "@slow" },
  async ({ app, hub, page, shop, widget }) => {
    const total = "result.textContent = window.cart.total;";
    shop.serve(checkout(total));
    await page.goto(app.url);
    await Promise.all([page.waitForEvent("pageerror"), page.locator("#pay").click()]);
    const id = await widget.report(page.locator("#pay"), "Nothing happens");

    for (const [code, outcome, reason] of [
      [`try { ${total} } catch { result.textContent = "…" }`, "inconclusive", "is now caught"],
      [`if (!window.cart) return; ${total}`, "inconclusive", "exactly as it was"],
      ['document.body.append(document.createElement("ul"))', "inconclusive", "exactly as it was"],
      [
        "result.textContent = `Total ${window.cart?.total * 2}`",
        "inconclusive",
        'says "Total NaN"',
      ],
      ['pay.textContent = "Paying…"', "inconclusive", 'says "Paying…"'],
      ['document.body.textContent = ""', "inconclusive", "the page is blank"],
      [`window.cart = { total: "$4" }; ${total}`, "fixed", "did not come back"],
    ] as const) {
      shop.serve(checkout(code));
      const verdict = await hub.verify(id);
      expect(verdict.reasons[0]).toContain(reason);
      expect(verdict.outcome).toBe(outcome);
    }
  },
);

test("a failure that the person left behind is not the bug", async ({
  app,
  hub,
  page,
  shop,
  widget,
}) => {
  const paying = await shop.reportFailure(
    checkout(PAY, '<img src="/gone.png" alt=""><h2>Retruns</h2>'),
  );
  const typo = await widget.report(page.locator("h2"), "A typo");

  shop.answer(200);
  expect(await hub.verify(paying)).toMatchObject({ outcome: "fixed", status: "verified" });
  app.answer("/gone.png", 200, '<svg xmlns="http://www.w3.org/2000/svg"/>', {
    "Content-Type": "image/svg+xml",
  });
  const verdict = await hub.verify(typo);
  expect(verdict).toMatchObject({ outcome: "inconclusive", status: "open" });
  expect(verdict.reasons[0]).toContain("nothing to check");
});

test("a debounced request is found though a quick person's next step got the blame", async ({
  app,
  hub,
  shop,
}) => {
  const save = `<script>note.oninput = () => setTimeout(() => fetch("/api/pay", { method: "POST" }), 300)</script>`;
  shop.serve(checkout("", save));
  shop.answer(200);
  const at = "2026-03-02T10:00:00.000Z";
  const requests = [{ method: "POST", url: `${app.url}/api/pay`, status: 500, failed: "http" }];
  const steps = [
    { type: "navigate", at, url: app.url },
    { type: "fill", at, target: { path: [{ css: "#note" }] }, value: "x" },
    { type: "click", at, target: { path: [{ css: "#pay" }] }, requests },
  ];
  const { id } = await hub.file({ type: "backend", url: app.url, extra: { steps } });
  expect(await hub.verify(id)).toMatchObject({ outcome: "fixed", status: "verified" });
});

const PROFILE = `<main><h2>Profile</h2><button>Save</button><button>Share</button><p></p></main>
  <script>for (const button of document.querySelectorAll("main button")) button.onclick = async () => {
    const { ok } = await fetch("/api/" + button.textContent.toLowerCase(), { method: "POST" });
    document.querySelector("main p").textContent = button.textContent + (ok ? ": done" : ": refused");
  }</script>`;

test.describe("on a page whose buttons differ only in their words", () => {
  const buttonOf = (page: Page, name: string) => page.locator("main").getByRole("button", { name });
  async function fail(page: Page, name: string) {
    await buttonOf(page, name).click();
    await page.getByText(`${name}: refused`).waitFor();
  }

  test.beforeEach(async ({ app, page, shop }) => {
    shop.serve(PROFILE);
    for (const path of ["/api/save", "/api/share"]) app.answer(path, 500, "{}", JSON_TYPE);
    await page.goto(app.url);
  });

  test("each pin is judged by its own button's failure", async ({ app, hub, page, widget }) => {
    await fail(page, "Save");
    const save = await widget.report(buttonOf(page, "Save"), "Saving fails");
    await fail(page, "Share");
    const share = await widget.report(buttonOf(page, "Share"), "Sharing fails");

    app.answer("/api/share", 200, "{}", JSON_TYPE);
    expect(await hub.verify(share)).toMatchObject({ outcome: "fixed", status: "verified" });
    expect(await hub.verify(save)).toMatchObject({ outcome: "still_failing" });
  });

  test("a pin on what the fix leaves alone waits for a person", async ({
    app,
    hub,
    page,
    widget,
  }) => {
    await fail(page, "Save");
    const message = await widget.report(page.getByText("Save: refused"), "Saving is refused");
    await page.reload();
    await fail(page, "Save");
    const heading = await widget.report(page.locator("h2"), "It should say Account");

    app.answer("/api/save", 200, "{}", JSON_TYPE);
    const verdict = await hub.verify(heading);
    expect(verdict).toMatchObject({ outcome: "fixed", status: "fixed" });
    expect(verdict.reasons.join()).toContain("reads as it did");
    expect(verdict.reasons.join()).not.toContain("left out");
    expect(await hub.verify(message)).toMatchObject({ outcome: "fixed", status: "verified" });
  });

  test("an earlier report's failure leads only a pin on its own element", async ({
    hub,
    page,
    widget,
  }) => {
    await fail(page, "Save");
    await widget.report(buttonOf(page, "Save"), "Saving fails");
    await page.reload();

    await widget.pick(page.locator("h2"));
    await expect(widget.form).toContainText("1 earlier failure");
    await expect(widget.form).not.toContainText("POST /api/save");
    await widget.title.fill("A typo");
    const typo = await widget.send();
    expect(await hub.item(typo)).toMatchObject({ type: "ui" });
    const shown = await hub.cli("show", typo);
    expect(shown).not.toContain("What failed");
    expect(shown).toMatch(/previous report\n {2}POST \S+\/api\/save → 500/);

    const again = await widget.report(buttonOf(page, "Save"), "It still fails");
    expect(await hub.item(again)).toMatchObject({ type: "backend" });
  });
});
