import { expect, section, test } from "./fixtures.ts";

test("Markdown becomes elements, and loads nothing", async ({ page, hub }) => {
  const picture = `${hub.url}/remote.png`;
  const body = [
    "# Cause\nA & B, `a < b`, ~~gone~~",
    "| Store | Orders |\n|---|--:|\n| Fresh | 0 |",
    "- [x] Add it\n- [ ] Ship it",
    "```html\n<b>code</b>\n```",
    `![chart](${picture}) [docs](https://a.example/docs) [mail](mailto:a@a.example) [here](/queue)`,
    `<img src="${picture}">`,
  ].join("\n\n");
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`/queue/${(await hub.file({ body })).id}`);

  const words = section(page, "Description");
  await expect(words.getByRole("cell")).toHaveText(["Fresh", "0"]);
  await expect(words).toContainText("A & B, a < b, gone");
  await expect(words.getByRole("listitem")).toHaveText(["Add it", "Ship it"]);
  await expect(words.getByRole("img", { name: "Done" })).toHaveCount(1);
  await expect(words.locator("pre")).toHaveText("<b>code</b>");
  await expect(words.getByRole("link")).toHaveText(["Image: chart", "docs"]);
  await expect(words).toContainText(`<img src="${picture}">`);
  expect(asked).not.toContain(picture);
});

test(
  "text that defeats the lexer is shown as typed, and holds up nothing",
  { tag: "@slow" },
  async ({ page, hub }) => {
    const { id } = await hub.file();
    const [endless, tooDeep, deep] = ['[a](b "'.repeat(1400), ">".repeat(9999), "> ".repeat(300)];
    for (const body of [endless, tooDeep, `${deep}bottom`, "**After**"]) {
      await hub.json(`/queue/${id}/comment`, { method: "POST", body: JSON.stringify({ body }) });
    }
    await page.goto(`/queue/${id}`);
    const trail = section(page, "Trail");
    await expect(trail.locator("strong")).toHaveText("After");
    await expect(trail).toContainText(endless);
    await expect(trail).toContainText("bottom");
  },
);
