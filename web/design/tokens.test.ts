import { readdirSync } from "node:fs";
import path from "node:path";
import type { Severity, Status } from "@loopback/api";
import { expect, expectTypeOf, test } from "vitest";
import { DARK, LIGHT, readSource, rulesOf, tokensOf } from "./build/sources.ts";
import type * as badges from "./registry/loopback-badges.tsx";

const paired = (name: string) => [name, `${name}-foreground`];
const dashed = (value: string) => value.replace("_", "-");

const api = JSON.parse(readSource("../api/openapi.json")) as {
  components: { schemas: Record<"Status" | "Severity", { enum: string[] }> };
};
const STATUSES = api.components.schemas.Status.enum;
const SEVERITIES = api.components.schemas.Severity.enum;

const COLOURS = [
  ...["background", "foreground", "destructive", "border", "input", "ring"],
  ...["card", "popover", "primary", "secondary", "muted", "accent"].flatMap(paired),
  ...["sidebar", "sidebar-primary", "sidebar-accent"].flatMap(paired),
  ...["sidebar-border", "sidebar-ring"],
  ...[1, 2, 3, 4, 5].map((series) => `chart-${series}`),
  ...STATUSES.flatMap((status) => paired(`lb-${dashed(status)}`)),
  ...SEVERITIES.map((severity) => `lb-${severity}`),
];

const LITERAL =
  /(?<![\w&/])#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})\b|\b(?:oklch|oklab|lch|lab|rgba?|hsla?|hwb)\([\d.][^)]*\)/gi;
/** Shadows, scrims and masks that lie on somebody's page or picture, where no theme applies. */
const GREY = /^#(?:([\da-f])\1\1[\da-f]?|([\da-f]{2})\2\2(?:[\da-f]{2})?)$|^rgba\(0, 0, 0, 0\)$/i;

function sourcesIn(folder: string): [file: string, text: string][] {
  return readdirSync(path.join(import.meta.dirname, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.(css|tsx?)$/.test(file))
    .map((file) => [`${folder}/${file}`, readSource(`${folder}/${file}`)]);
}

const WIDGET = sourcesIn("../widget/src");
const THEMED: [string, string][] = [
  ...sourcesIn("../dashboard/src"),
  ...sourcesIn("registry"),
  ["components.css", readSource("components.css")],
  ["dashboard.html", readSource("../dashboard/dashboard.html")],
];

function matches(
  sources: [string, string][],
  pattern: RegExp,
  keep: (found: string) => boolean = () => true,
) {
  return sources.flatMap(([file, text]) =>
    (text.match(pattern) ?? []).filter(keep).map((found) => `${file}: ${found}`),
  );
}

test.each([LIGHT, DARK])("%s has shadcn/ui's colours and ours, in oklch", (selector) => {
  const tokens = tokensOf(selector);
  expect(COLOURS.filter((name) => !tokens[name]?.startsWith("oklch("))).toEqual([]);
});

test("dark restates every token but the radius and the fonts", () => {
  const dark = tokensOf(DARK);
  const shared = Object.keys(tokensOf(LIGHT)).filter((name) => !(name in dark));
  expect(shared).toEqual(["radius", "lb-font-sans", "lb-font-mono"]);
});

test("no colour is written outside tokens.css, but for the widget's greys", () => {
  expect(matches(THEMED, LITERAL)).toEqual([]);
  expect(matches(WIDGET, LITERAL, (colour) => !GREY.test(colour))).toEqual([]);
});

test("no token is declared outside tokens.css", () => {
  const names = Object.keys(tokensOf(LIGHT)).join("|");
  expect(matches([...THEMED, ...WIDGET], new RegExp(`--(?:${names})"?:`, "g"))).toEqual([]);
});

test("the recipes use only tokens that exist", () => {
  const tokens = tokensOf(LIGHT);
  const used = readSource("components.css").match(/(?<=var\(--)[\w-]+/g)!;
  expect(used.filter((name) => !(name in tokens))).toEqual([]);
});

test("there is a badge for each status and severity of the API", () => {
  const recipes = Object.keys(rulesOf(readSource("components.css"))["@layer components"]!);
  for (const status of STATUSES) expect(recipes).toContain(`.lb-badge[data-status="${status}"]`);
  for (const level of SEVERITIES) expect(recipes).toContain(`.lb-badge[data-severity="${level}"]`);
  expectTypeOf<badges.Status>().toEqualTypeOf<Status>();
  expectTypeOf<badges.Severity>().toEqualTypeOf<Severity>();
});
