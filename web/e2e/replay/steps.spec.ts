import { expect, test } from "./fixtures.ts";

test.use({ colorScheme: "dark", locale: "de-DE", timezoneId: "Asia/Tokyo" });

test("every kind of step is repeated with trusted input, in the reporter's settings", async ({
  app,
  hub,
  page,
  shop,
  widget,
}) => {
  await page.setViewportSize({ width: 700, height: 500 });
  shop.serve('<a href="/form">Order</a>');
  const form = `<form id="order" onsubmit="return false"><input aria-label="Name" name="name"><input aria-label="Day" type="date" name="day">
    <select aria-label="Size" name="size"><option>S<option>L</select>
    <div style="height:900px"></div><label><input type="checkbox" name="gift">Gift</label></form>
    <script>
      const untrusted = [];
      for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, (event) => event.isTrusted || untrusted.push(type));
      order.addEventListener("keydown", ({ key }) => key === "Enter" && confirm("Sure?") &&
        fetch("/api/pay", { method: "POST", body: [...new FormData(order).values(), innerWidth, matchMedia("(prefers-color-scheme: dark)").matches, navigator.language, new Date(0).getHours(), ...untrusted].join() }));
    </script>`;
  shop.serve(form, "/form");
  shop.answer(500);
  page.on("dialog", (dialog) => void dialog.accept());
  await page.goto(app.url);
  await page.getByRole("link").click();
  await page.getByLabel("Name").pressSequentially("Ada ☕");
  await page.getByLabel("Day").fill("2026-03-02");
  await page.getByLabel("Size").selectOption("L");
  await page.getByLabel("Gift").check();
  await Promise.all([page.waitForResponse("**/api/pay"), page.getByLabel("Name").press("Enter")]);
  const id = await widget.report(page.getByLabel("Name"), "Ordering fails");

  shop.answer(200);
  expect(await hub.verify(id)).toMatchObject({ outcome: "fixed" });
  expect(shop.payments).toEqual(Array(2).fill("Ada ☕,2026-03-02,L,on,700,true,de-DE,9"));

  // Each spares the server the input on which it failed.
  for (const [before, after] of [
    ['name="gift"', 'name="gift" onclick="return false"'],
    ['name="name"', 'name="name" maxlength="2"'],
  ] as const) {
    shop.serve(form.replace(before, after), "/form");
    expect((await hub.verify(id)).reasons[0]).toContain("does not take the reporter's input");
  }
});
