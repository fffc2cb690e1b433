// Reads the style sheets into the shapes that a shadcn registry takes.
import { readFileSync } from "node:fs";
import path from "node:path";
import { type Container, parse } from "postcss";

export const LIGHT = ":root";
export const DARK = ".dark";

/** Values by name, without the leading `--`. */
export type Tokens = Record<string, string>;

export interface Rules {
  [selectorOrProperty: string]: Rules | string;
}

export function readSource(file: string): string {
  return readFileSync(path.join(import.meta.dirname, "..", file), "utf8");
}

/** Aliases are resolved, since the shadcn CLI makes a utility only of what looks like a colour. */
export function tokensOf(selector: string, css = readSource("tokens.css")): Tokens {
  const declared: Tokens = {};
  parse(css).each((rule) => {
    if (rule.type !== "rule" || !rule.selectors.includes(selector)) return;
    rule.walkDecls(/^--/, ({ prop, value }) => void (declared[prop.slice(2)] = value));
  });
  const resolve = (value: string): string =>
    value.replace(/var\(--([\w-]+)\)/g, (_, name: string) => {
      if (!declared[name]) throw new Error(`${selector} uses --${name}, but does not declare it.`);
      return resolve(declared[name]);
    });
  return Object.fromEntries(
    Object.entries(declared).map(([name, value]) => [name, resolve(value)]),
  );
}

export function rulesOf(css: string): Rules {
  return rulesIn(parse(css));
}

function rulesIn(container: Container): Rules {
  const rules: Rules = {};
  container.each((node) => {
    if (node.type === "comment") return;
    if (node.type === "decl") return void (rules[node.prop] = oneLine(node.value));
    const key = oneLine(node.type === "rule" ? node.selector : `@${node.name} ${node.params}`);
    if (key in rules)
      throw node.error(`A registry item can hold "${key}" only once. Merge the two.`);
    rules[key] = rulesIn(node);
  });
  return rules;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}
