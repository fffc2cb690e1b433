import type { Page } from "@playwright/test";
import { expect, test as base } from "./support/capture.ts";

interface Fixtures {
  /** Gives all that has gone to the hub, and all that the page has stored, without pictures. */
  exposed: () => Promise<string>;
}

const test = base.extend<Fixtures>({
  // The hub masks too, so what it stored would prove nothing about the page.
  exposed: async ({ page, hub }, use) => {
    const seen: Promise<string>[] = [];
    const note = (text: string | Buffer) => seen.push(Promise.resolve(text.toString()));
    page.on("request", (request) => {
      if (!request.url().startsWith(hub.url)) return;
      note(`${request.url()} ${request.postData()}`);
      seen.push(request.allHeaders().then(JSON.stringify));
    });
    page.on("websocket", (socket) => {
      note(socket.url());
      socket.on("framesent", ({ payload }) => note(payload));
    });
    await use(async () => {
      note(await storageOf(page));
      return (await Promise.all(seen)).join("\n").replace(/data:image\/[^"]+/g, "");
    });
  },
});

async function storageOf(page: Page): Promise<string> {
  const lasting = await page.context().storageState({ indexedDB: true });
  return JSON.stringify(lasting) + (await page.evaluate(() => JSON.stringify(sessionStorage)));
}

test("nothing secret on a login form leaves the page or is stored", async ({
  open,
  page,
  app,
  capture,
  exposed,
}) => {
  app.route("/login", (request, response) => request.pipe(response.writeHead(401)));
  app.answer("/session", 400, '{"refresh_token":"sesame-r","password":"is required"}');
  await open(`<form id="login" style="padding: 20px 20px 300px" data-api-key="sesame-k">
      <input type="hidden" name="authenticity" value="sesame-0123456789">
      <input type="hidden" name="return_to" value="${app.url}/login">
      <input aria-label="User" id="user">
      <input aria-label="Word" id="pw" type="password" oninput="this.setAttribute('value', this.value); console.log('typed', this.value)">
      <input aria-label="Card" id="card" autocomplete="cc-number">
      <p data-loopback-mask title="sesame-t">sesame street <button type="button">sesame-b</button></p>
      <a href="/next?access_token=sesame-a">Next</a>
      <button type="button" onclick="pw.type = 'text'">Show</button>
      <button type="button" onclick="signIn()">Sign in</button>
    </form>
    <script>
      history.replaceState(null, "", "/?token=sesame-u&page=2#id_token=sesame-h");
      async function signIn() {
        const sent = { echo: pw.value, check: login.authenticity.value, pan: card.value.replaceAll(" ", "") };
        console.error("Refused", sent, "Authorization: Bearer sesame-12345");
        await fetch("/session?api_key=sesame-q", { headers: { Authorization: "Bearer sesame-12345" } });
        await fetch("/login?p=" + encodeURIComponent(pw.value), { method: "POST", body: JSON.stringify(sent) });
        pw.value = "";
      }
    </script>`);
  await page.getByLabel("User").fill("ada");
  await page.getByLabel("Card").fill("4242 4343 4444 4545");
  await page.getByText("sesame-b").click();
  for (const attempt of ['my "sesame" & 1', "my other sesame"]) {
    await page.getByLabel("Word").pressSequentially(attempt);
    await page.getByRole("button", { name: "Sign in" }).click();
    await expect(page.getByLabel("Word")).toBeEmpty();
    await page.getByRole("button", { name: "Show" }).click();
  }
  await page.getByLabel("Word").fill("last sesame");
  const { extra } = await capture(page.locator("#login"));
  await page.reload();

  const everything = await exposed();
  expect(everything).not.toMatch(/sesa|my oth|4343 4444|43434444/);
  for (const readable of [
    "/login?p=[masked]",
    "token=[masked]&page=2",
    "is required",
    "loopback:capture",
  ]) {
    expect(everything).toContain(readable);
  }
  expect(extra.element_html).toContain("<form");
  expect(extra.failed_responses.at(-1)).toMatchObject({
    request: { echo: "string", check: "string", pan: "string" },
  });
  const typed = extra.steps.filter(({ type }) => type === "fill");
  expect(typed.map(({ value, masked }) => masked ?? value)).toEqual([
    "ada",
    true,
    true,
    true,
    true,
  ]);
});

for (const password of ["q~z", 'Pä$$ "wörd" & more']) {
  test(`the password ${password} is still masked two pages later`, async ({
    open,
    serve,
    page,
    app,
    capture,
    exposed,
  }) => {
    serve(
      "/welcome",
      `<a href="/account">Account</a><script>
      const word = new URLSearchParams(location.search).get("w");
      console.error("Signed in with " + word);
      document.links[0].search = "?again=" + encodeURIComponent(word);
    </script>`,
    );
    app.answer("/profile", 500, JSON.stringify({ error: `no user for <${password}>` }));
    serve(
      "/account",
      `<p>Yours is <b></b>.</p><script>
      document.querySelector("b").textContent = new URLSearchParams(location.search).get("again");
      fetch("/profile");
    </script>`,
    );
    await open('<form action="/welcome"><input type="password" name="w"></form>');
    await page.locator("input").pressSequentially(`${password}\n`);
    await page.getByRole("link").click();
    await page.waitForURL("**/account?*");
    const item = await capture(page.getByText("Yours is"));

    expect(await exposed()).not.toMatch(/q(~|%7E)z|Pä|P%C3|wörd|%C3%B6rd/);
    expect(item.url).toBe(`${app.url}/account?again=[masked]`);
    expect(item.console).toEqual(["[error] Signed in with [masked]"]);
    expect(item.extra.element!.text).toBe("Yours is [masked].");
    expect(item.extra.failed_responses[0]!.body).toBe('{"error":"no user for <[masked]>"}');
    expect(item.extra.steps.slice(1, 5)).toMatchObject([
      { type: "fill", masked: true },
      { type: "key", key: "Enter" },
      { type: "submit", caused: true },
      { url: `${app.url}/welcome?w=[masked]`, masked: true },
    ]);
  });
}

test("a password that misses its field, or was never typed, is masked too", async ({
  open,
  page,
  capture,
  exposed,
}) => {
  await open(
    '<input type="password" id="pw" value="filled-sesame"><script>console.log("Saved", pw.value)</script>',
  );
  await page.keyboard.type("sesame");
  const item = await capture();
  expect(await exposed()).not.toContain("sesame");
  expect(item.console).toEqual(["[log] Saved [masked]"]);
  expect(item.repro_steps.slice(1)).toEqual(["Press several masked keys"]);
});

test("a field is known as secret by its label, its placeholder or its dots", async ({
  open,
  page,
  capture,
  exposed,
}) => {
  await open(`<form id="form" style="padding: 20px 20px 300px">
      <label>Card number <input name="a"></label>
      <input name="b" placeholder="Card number">
      <input name="ccnum">
      <input name="c" aria-label="API key">
      <input name="d" style="-webkit-text-security: disc">
      <label>Town <input name="e"></label>
    </form>`);
  for (const name of ["a", "b", "ccnum", "c", "d"])
    await page.locator(`[name=${name}]`).fill(`sesame-${name}`);
  await page.getByLabel("Town").fill("Lisbon");
  await capture(page.locator("#form"));
  expect(await exposed()).not.toContain("sesame");
  expect(await exposed()).toContain("Lisbon");
});
