import { expect, test } from "vitest";
import { fingerprintsOf, maskFingerprinted } from "./fingerprint.ts";

const mask = (text: string, ...secrets: string[]) =>
  maskFingerprinted(text, new Set(secrets.flatMap(fingerprintsOf)));
const asJson = (text: string) => JSON.stringify(text).slice(1, -1);

const SPELLINGS: Record<string, (secret: string) => string> = {
  "as typed": (secret) => secret,
  "in JSON": asJson,
  "in ASCII JSON": (secret) =>
    asJson(secret).replace(
      /[^ -~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
    ),
  "in a URL": encodeURIComponent,
  "in a form": (secret) => new URLSearchParams({ p: secret }).toString().slice(2),
  "in HTML": (secret) =>
    secret.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("'", "&#39;"),
};
const SECRETS = [
  'p@ss "w&rd" é',
  "it's 1+1",
  "пароль😀",
  "100%ab&c;",
  "a\\b",
  "7",
  `${"long-".repeat(14)}end`,
];

test.each(Object.entries(SPELLINGS))("secrets are masked %s", (_, spell) => {
  for (const secret of SECRETS) expect(mask(`got ${spell(secret)}.`, secret)).toBe("got [masked].");
});

test("a short secret is masked only as a whole word", () => {
  expect(mask("test, testid, latest, p%3Dtest", "test")).toBe(
    "[masked], testid, latest, p%3D[masked]",
  );
  expect(mask("xhunter22x", "hunter22")).toBe("x[masked]x");
});

test("secrets that overlap leave nothing behind", () => {
  expect(mask("hunter22 hunter", "hunter", "hunter22")).toBe("[masked] [masked]");
});
