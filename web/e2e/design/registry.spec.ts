import { DARK, LIGHT, readSource, rulesOf, tokensOf } from "../../design/build/sources.ts";
import { expect, test } from "../widget/support/fixtures.ts";
import { OWN_PRIMARY, ShadcnProject } from "./shadcn-project.ts";

const ITEMS = ["loopback-theme", "loopback-components", "loopback-widget"];

test(
  "the shadcn CLI browses the registry and installs from it",
  { tag: "@slow" },
  async ({ page, hub, app, widget, scratch }) => {
    test.slow();
    const project = await ShadcnProject.create(scratch, hub.url, app.url);

    await test.step("it lists and searches", async () => {
      const listed = await project.shadcn("list", "@loopback");
      for (const name of ITEMS) expect(listed).toContain(`@loopback/${name}`);
      const found = await project.shadcn("search", "@loopback", "--query", "severity badges");
      expect(found).toContain("@loopback/loopback-components");
      expect(found).not.toContain("@loopback/loopback-widget");
    });

    await test.step("the components and the widget keep the app's own colours", async () => {
      await project.shadcn("add", "@loopback/loopback-components", "--yes");
      await project.shadcn("add", `${hub.url}/r/loopback-widget.json`, "--yes");
      const styles = await project.styles();
      expect(tokensOf(LIGHT, styles).primary).toBe(OWN_PRIMARY);
      // As text, since the cascade depends on the order.
      const recipesIn = (css: string) => JSON.stringify(rulesOf(css)["@layer components"], null, 1);
      expect(recipesIn(styles)).toBe(recipesIn(readSource("components.css")));
    });

    await test.step("the theme replaces them", async () => {
      await project.shadcn("add", "@loopback/loopback-theme", "--yes");
      const styles = await project.styles();
      for (const mode of [LIGHT, DARK]) expect(tokensOf(mode, styles)).toEqual(tokensOf(mode));
    });

    await test.step("the app type-checks and builds, and its build has no widget", async () => {
      await project.tool("tsc");
      await project.tool("vite", "build");
      await project.serve("preview", async (url) => {
        await page.goto(url, { waitUntil: "networkidle" });
        const blue = tokensOf(LIGHT)["lb-in-progress"]!;
        await expect(page.getByText("In progress")).toHaveCSS("background-color", blue);
        await expect(page.getByText("A utility")).toHaveCSS("background-color", blue);
        await expect(page.getByTitle("Critical")).toHaveCSS("color", tokensOf(LIGHT)["lb-p0"]!);
        await expect(page.locator("script[data-project]")).toHaveCount(0);
      });
    });

    await test.step("in development it files a report with the hub", async () => {
      await project.serve("dev", async (url) => {
        await page.goto(url);
        await expect(widget.launcher).toBeVisible();
        const id = await widget.report(page.getByText("In progress"), "The badge is too blue");
        expect((await hub.item(id)).project).toBe("scratch");
        await expect(page.locator("script[data-project]")).toHaveCount(1);
      });
    });
  },
);
