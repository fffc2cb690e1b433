// The shadcn registry. The hub serves `registry.NAME.json` as `/r/NAME.json`, and fills in `{{HUB}}`.
import { DARK, LIGHT, readSource, rulesOf, type Tokens, tokensOf } from "./sources.ts";

const SCHEMAS = "https://ui.shadcn.com/schema";

interface RegistryItem {
  name: string;
  type: string;
  title: string;
  description: string;
  docs?: string;
  cssVars?: Record<string, Tokens>;
  css?: object;
  files?: { path: string; type: string; content: string }[];
}

/** Each file's name and text. */
export function registryFiles(): [string, string][] {
  const all = items();
  const index = {
    $schema: `${SCHEMAS}/registry.json`,
    name: "loopback",
    homepage: "{{HUB}}",
    items: all.map(({ name, type, title, description, files }) => ({
      ...{ name, type, title, description },
      files: files?.map(({ path, type }) => ({ path, type })),
    })),
  };
  return [
    file("registry", index),
    ...all.map((item) => file(item.name, { $schema: `${SCHEMAS}/registry-item.json`, ...item })),
  ];
}

function items(): RegistryItem[] {
  const [light, dark] = [tokensOf(LIGHT), tokensOf(DARK)];
  return [
    {
      name: "loopback-theme",
      type: "registry:theme",
      title: "Loopback theme",
      description: "Loopback's colours, radius and fonts, in light and dark. Replaces your own.",
      cssVars: {
        theme: { "font-sans": light["lb-font-sans"]!, "font-mono": light["lb-font-mono"]! },
        light,
        dark,
      },
    },
    {
      name: "loopback-components",
      type: "registry:component",
      title: "Loopback components",
      description: "Status and severity badges, and the lb-* CSS recipes. Keeps your own colours.",
      cssVars: { light: onlyOurs(light), dark: onlyOurs(dark) },
      css: rulesOf(readSource("components.css")),
      files: [component("loopback-badges.tsx")],
    },
    {
      name: "loopback-widget",
      type: "registry:component",
      title: "Loopback widget",
      description: "Loads the feedback widget from your hub while the app runs in development.",
      docs: 'Render <LoopbackWidget project="my-app" /> once, in your root layout.',
      files: [component("loopback-widget.tsx")],
    },
  ];
}

function onlyOurs(tokens: Tokens): Tokens {
  return Object.fromEntries(Object.entries(tokens).filter(([name]) => name.startsWith("lb-")));
}

function component(name: string) {
  const path = `registry/${name}`;
  return { path, type: "registry:component", content: readSource(path) };
}

function file(name: string, content: object): [string, string] {
  return [`registry.${name}.json`, `${JSON.stringify(content, null, 2)}\n`];
}
