// Tells the steps as a person would write them.
import type { RequestSummary } from "../capture/log.ts";
import type { Locator } from "../locator.ts";
import { clip } from "../text.ts";
import type { FiledStep } from "./types.ts";

/** The hub cuts `repro_steps` beyond these. */
export const MOST_SENTENCES = 30;
export const SENTENCE_LIMIT = 500;

const GAP = "(Some steps are left out here)";

const NOUNS: Record<string, string> = {
  a: "link",
  input: "field",
  textarea: "field",
  textbox: "field",
  searchbox: "field",
  spinbutton: "field",
  combobox: "list",
  select: "list",
  menuitem: "menu item",
  img: "image",
  radio: "option",
  label: "option",
};

export function inWords(steps: FiledStep[]): string[] {
  const start = steps[0]?.url ?? "";
  const short = shortener(start);

  const sentences = steps.flatMap((step, index) => {
    if (isImplied(step, steps[index + 1])) return [];
    const action = index === 0 ? `Open ${start}` : actionOf(step, short);
    const effects = [
      ...((step.status ?? 0) >= 400 ? [`the page fails with ${step.status}`] : []),
      ...(step.requests ?? [])
        .filter(({ failed }) => failed)
        .map((request) => failureOf(request, short)),
      ...(step.errors ?? []).map((error) => clip(error, 120)),
    ];
    const sentence = effects.length ? `${action} → ${[...new Set(effects)].join("; ")}` : action;
    return [clip(sentence, SENTENCE_LIMIT), ...(step.gap ? [GAP] : [])];
  });
  if (sentences.length <= MOST_SENTENCES) return sentences;
  return [sentences[0]!, GAP, ...sentences.slice(2 - MOST_SENTENCES)];
}

/** Nobody writes that a form was submitted by its button, or that a field was entered to type. */
export function isImplied(step: FiledStep, next: FiledStep | undefined): boolean {
  if (step.type === "submit") return true;
  if (step.errors || step.requests?.some(({ failed }) => failed)) return false;
  if (next?.type !== "fill") return false;
  if (step.key === "Tab") return true;
  return step.type === "click" && JSON.stringify(step.target) === JSON.stringify(next.target);
}

export function actionOf(step: FiledStep, short: Short): string {
  const target = step.target ? nameOf(step.target) : "";
  const held = (step.modifiers ?? []).map((modifier) => `${modifier}+`).join("");
  switch (step.type) {
    case "navigate":
      if (step.how === "reload") return step.caused ? "The page reloads" : "Reload the page";
      if (step.caused) return `The page goes to ${short(step.url)}`;
      return step.how === "back_forward"
        ? `Go back or forward to ${short(step.url)}`
        : `Go to ${short(step.url)}`;
    case "click":
      if (step.checked !== undefined) return `${step.checked ? "Check" : "Uncheck"} ${target}`;
      if (step.count) return `Click ${target} again, as a double click`;
      return `${held}${["Click", "Middle-click", "Right-click"][step.button ?? 0] ?? "Click"} ${target}`;
    case "fill":
      if (step.value === undefined) return `Type a masked value into ${target}`;
      return step.value ? `Type ${quoted(step.value)} into ${target}` : `Clear ${target}`;
    case "select": {
      const labels = step.options?.map(({ label }) => quoted(label)).join(", ") ?? "a masked value";
      return `Choose ${labels || "nothing"} in ${target}`;
    }
    case "upload":
      return `Choose a file for ${target}`;
    default: {
      const key =
        step.key === undefined ? "several masked keys" : held + step.key.replace(" ", "Space");
      return step.target?.tag === "body" ? `Press ${key}` : `Press ${key} on ${target}`;
    }
  }
}

function nameOf({ role, tag, name, path }: Locator): string {
  if (tag === "body" || tag === "html") return "the page";
  const noun = NOUNS[role ?? tag] ?? role ?? (/^(button|form)$/.test(tag) ? tag : undefined);
  const row = path
    .flatMap(({ has = [] }) => has)
    .find((text) => text !== name && !text.startsWith("["));
  const thing = name
    ? noun
      ? `the ${quoted(name)} ${noun}`
      : quoted(name)
    : `the ${noun ?? "element"} ${path.at(-1)?.css ?? tag}`;
  return row ? `${thing} near ${quoted(row)}` : thing;
}

function failureOf(
  { method, url, operation, status, failed }: RequestSummary,
  short: Short,
): string {
  const request = [method, clip(short(url), 120), operation].filter(Boolean).join(" ");
  if (failed === "hanging") return `${request} hangs`;
  if (failed === "graphql") return `${request} answers with errors`;
  return status && status >= 400 ? `${request} fails with ${status}` : `${request} fails`;
}

function quoted(text: string): string {
  return JSON.stringify(clip(text, 80));
}

export type Short = (url?: string) => string;

/** Drops the reported page's own origin from a URL. */
export function shortener(page = ""): Short {
  const origin = /^\w+:\/\/[^/]+/.exec(page)?.[0];
  return (url = "") => (origin && url.startsWith(`${origin}/`) ? url.slice(origin.length) : url);
}
