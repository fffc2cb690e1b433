import type { Page } from "@playwright/test";
import { attach, expect, rows, section, test, titles } from "./fixtures.ts";

const MARKUP = '<img src=x onerror="alert(1)"><b id=planted>bold</b>';
const SCRIPT_URL = "javascript:alert(1)//https://a.example";

async function expectNothingPlanted(page: Page) {
  await expect(page.locator("#planted, main img")).toHaveCount(0);
  const protocols = await page
    .locator("a")
    .evaluateAll((links: HTMLAnchorElement[]) => links.map((link) => link.protocol));
  expect(protocols.filter((protocol) => !/^https?:$/.test(protocol))).toEqual([]);
}

test("users' text stays text, and only web URLs become links", async ({ page, hub, agent }) => {
  const { id } = await hub.file({
    project: MARKUP,
    title: MARKUP,
    body: `${MARKUP} [link](${SCRIPT_URL}) *rendered*`,
    route: MARKUP,
    url: SCRIPT_URL,
    replay_url: "data:text/html,<script>alert(1)</script>",
    repro_steps: [MARKUP],
    console: [MARKUP],
    network: [{ url: MARKUP }],
    extra: {
      failed_responses: [{ url: SCRIPT_URL, status: 500, body: MARKUP }],
      context: { [MARKUP]: SCRIPT_URL },
      journey: [{ route: MARKUP, at: MARKUP }],
      source: [{ file: MARKUP, component: MARKUP }],
      element_html: MARKUP,
      [MARKUP]: MARKUP,
    },
  });
  await agent.call("loopback_claim_feedback", { id, agent: MARKUP });
  await agent.call("loopback_link_change", {
    id,
    pr_url: SCRIPT_URL,
    repo: SCRIPT_URL,
    branch: MARKUP,
  });

  await page.goto("/queue");
  await expect(titles(page)).toHaveText([MARKUP]);
  await expect(rows(page).getByRole("link")).toHaveCount(1);
  await expectNothingPlanted(page);

  await titles(page).click();
  const parts = [
    "Description",
    "Source",
    "Timeline",
    "Run context",
    "Linked change",
    "Where",
    "Other details",
    "Trail",
  ];
  for (const part of parts) await expect(section(page, part)).toContainText(MARKUP);
  await expect(section(page, "Description").locator("em")).toHaveText("rendered");
  await expect(section(page, "Where")).toContainText(SCRIPT_URL);
  await expectNothingPlanted(page);
});

const MARK_ORIGIN = '<script>localStorage.setItem("ran", "yes")</script>';

for (const file of [
  {
    name: "logo.svg",
    mime: "image/svg+xml",
    body: `<svg xmlns="http://www.w3.org/2000/svg">${MARK_ORIGIN}</svg>`,
  },
  { name: "page.html", mime: "text/html", body: `<!doctype html>${MARK_ORIGIN}` },
  { name: "disguised.png", mime: "image/png", body: `<!doctype html>${MARK_ORIGIN}` },
]) {
  test(`a script in ${file.name} never runs on the hub's origin`, async ({
    page,
    context,
    hub,
  }) => {
    const item = await hub.file();
    await attach(hub, item, file);
    await page.goto(`/queue/${item.id}`);
    const link = section(page, "Attachments").getByRole("link", { name: file.name });

    // The hub may offer the file as a download or show it in a sandbox. Either is safe.
    const tab = await context.newPage();
    const settled = new Promise((resolve) => tab.once("download", resolve).once("load", resolve));
    const url = hub.url + (await link.getAttribute("href"));
    await tab.goto(url).catch((error: Error) => expect(error.message).toMatch(/download|ABORTED/i));
    await settled;

    await tab.goto(`${hub.url}/health`);
    expect(await tab.evaluate(() => localStorage.getItem("ran"))).toBeNull();
  });
}

test("the page's policy forbids inline code and framing", async ({ page }) => {
  const policy = (await page.goto("/queue"))?.headers()["content-security-policy"];
  expect(policy).toContain("default-src 'none'");
  expect(policy).toContain("frame-ancestors 'none'");
  expect(policy).not.toContain("unsafe");
});
