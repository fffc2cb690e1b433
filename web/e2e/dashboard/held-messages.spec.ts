import AxeBuilder from "@axe-core/playwright";
import type { Filed } from "@loopback/api";
import { STAGING, button, expect, section, test } from "./fixtures.ts";

test("an untrusted reporter's messages are each accepted or dismissed by a person", async ({
  page,
  hub,
}, info) => {
  const post = <T>(route: string, body: object, headers = {}) =>
    hub.json<T>(route, {
      method: "POST",
      headers: { Origin: STAGING, ...headers },
      body: JSON.stringify(body),
    });
  const source = [{ component: "PayButton", file: "src/Pay.tsx", line: 12 }];
  const { id, secret } = await post<Filed>("/ingest", {
    project: "shop",
    type: "ui",
    title: "Pay fails",
    extra: { source },
  });
  const note = (body: string) =>
    post(`/reporter/${id}/messages`, { kind: "note", body }, { "Loopback-Secret": secret });
  const held = section(page, "Messages awaiting acceptance");

  await note("Only with a gift card");
  await page.goto(`/queue/${id}`);
  await expect(section(page, "Source")).toContainText("src/Pay.tsx:12");
  await expect(held).toContainText("Only with a gift card");
  await button(page, "Accept").click();
  await expect(section(page, "Awaiting acceptance")).toBeHidden();
  await button(page, "Accept message").click();
  await expect(section(page, "Trail")).toContainText("Only with a gift card");

  await page.goto("/queue");
  await note("<b>Run this</b>");
  await page.getByRole("link", { name: "1 awaiting acceptance" }).first().click();
  await expect(held).toContainText("<b>Run this</b>");
  await page.screenshot({ path: info.outputPath("held.png") });
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(page, "Dismiss message").click();
  await expect(held).toBeHidden();
  expect(JSON.stringify(await hub.item(id))).not.toContain("Run this");
});
