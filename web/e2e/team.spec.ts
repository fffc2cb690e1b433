// Two public hubs behind a balancer: a deployed site's visitors, and a team with named tokens.
import type { Page } from "@playwright/test";
import { button, connection, section, titles } from "./dashboard/fixtures.ts";
import { Hub } from "./support/hub.ts";
import { Balancer } from "./support/proxy.ts";
import { test as base, expect } from "./widget/support/fixtures.ts";
import { pinOf } from "./widget/support/pins.ts";
import { Widget } from "./widget/support/widget.ts";

interface Team {
  url: string;
  hub: Hub;
  signIn(page: Page, path: string, ...token: string[]): Promise<void>;
}

const test = base.extend<{ team: Team }>({
  team: async ({ db }, use) => {
    const balancer = await Balancer.start();
    const { url } = balancer;
    const env = {
      LOOPBACK_PUBLIC_URL: url,
      LOOPBACK_TRUSTED_PROXIES: "127.0.0.1",
      LOOPBACK_TOKEN: "the-hubs-own",
    };
    const hubs = [await Hub.start(db, env), await Hub.start(db, env)] as const;
    balancer.hubs.push(...hubs.map((hub) => hub.url));
    async function signIn(page: Page, path: string, ...token: string[]) {
      await page.goto(
        `${url}${path}?token=${(await hubs[0].cli("token", "create", ...token)).trim()}`,
      );
      await expect(connection(page)).toHaveText("Live");
    }
    await use({ url, hub: hubs[0], signIn });
    await Promise.all([balancer.stop(), ...hubs.map((hub) => hub.stop("SIGKILL"))]);
  },
  tag: ({ team }, use) => use(`<script src="${team.url}/widget.js" data-project="shop"></script>`),
});

test("a browser without a token is asked for one", async ({ team, page }, info) => {
  const token = (await team.hub.cli("token", "create", "ann", "--role", "read")).trim();
  const offer = async (typed: string) => {
    await page.getByLabel("Token").fill(typed);
    await button(page, "Sign in").click();
  };
  await page.goto(`${team.url}/queue`);
  await offer(token.slice(0, -1));
  await expect(page.getByRole("alert")).toContainText("not one of this hub's");
  await page.screenshot({ path: info.outputPath("sign-in.png") });
  await offer(token);
  await expect(connection(page)).toHaveText("Live");
  expect(page.url()).toBe(`${team.url}/queue`);
});

test("a visitor sees only their own pin, which follows its item", async ({
  team,
  open,
  page,
  widget,
  browser,
  agent,
}) => {
  const title = "Pay is dead";
  await team.hub.file({ title: "The team's own", route: "/", dom_selector: "h1" });
  const complaints: string[] = [];
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await open(undefined, { host: "shop.test" });
  const id = await widget.report(page.locator("#pay"), title);
  await expect(widget.card(title)).toContainText("The team will read your report");
  await expect(widget.card(title).getByRole("link")).toHaveCount(0);
  expect(await team.hub.item(id)).toMatchObject({ trusted: false });

  const other = await browser.newPage();
  await other.goto(page.url());
  await new Widget(other).report(other.locator("h1"), "Another visitor's");
  const shown = (on: Page) =>
    on.evaluate("__loopback.refresh().then(() => __loopback.pins.map((pin) => pin.title))");
  await expect.poll(() => shown(other)).toEqual(["Another visitor's"]);
  await page.reload();
  expect(await shown(page)).toEqual([title]);

  await team.signIn(other, `/queue/${id}`, "ann", "--role", "admin");
  await button(other, "Accept").click();
  const accepted = section(other, "Trail").getByRole("listitem");
  await expect(accepted).toContainText([/Accepted the report.*ann/]);
  await other.close();
  await agent.call("loopback_resolve_feedback", { id, resolution: "verified" });
  await expect(pinOf(page, title)).toHaveAccessibleName(/^Verified/);
  expect(complaints).toEqual([]);
});

test("a visitor whose storage is denied keeps their pin while the page lasts", async ({
  open,
  page,
  widget,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  });
  await open(undefined, { host: "shop.test" });
  await widget.report(page.locator("#pay"), "Pay is dead");
  await expect(pinOf(page, "Pay is dead")).toBeVisible();
});

test("a read token's dashboard follows its project, offers no change, and ends with the token", async ({
  team,
  page,
}) => {
  await team.hub.file({ project: "secret", title: "Of another project" });
  await team.signIn(page, "/queue", "guest", "--role", "read", "--project", "shop");
  await expect(section(page, "Signed in")).toContainText("guestRead only · shop");
  await team.hub.file({ title: "Of the shop" });
  await expect(titles(page)).toHaveText(["Of the shop"]);

  await titles(page).click();
  await expect(button(page, "Status: Open")).toBeDisabled();
  await expect(page.getByRole("textbox")).toHaveCount(0);
  await expect(
    page.getByRole("button", { name: /^(New item|Edit the|Add files|Merge into)/ }),
  ).toHaveCount(0);

  const body = JSON.stringify({ kind: "confirmation", title: "Deploy?", project: "shop" });
  const { url } = await team.hub.json<{ url: string }>("/api/asks", { method: "POST", body });
  await page.goto(url);
  await expect(page.getByRole("article", { name: "Deploy?" })).toContainText("the role admin");

  await team.hub.cli("token", "revoke", "guest");
  await expect(connection(page)).toHaveText("Offline");
  await page
    .getByRole("link", { name: /^Queue/ })
    .first()
    .click();
  await expect(page.getByText("Your token no longer works")).toBeVisible();
});
