// A picture can load nothing, so the web fonts in use go into it as data.

const PATIENCE_MS = 3000;
const MOST_FACES = 16;
const DESCRIPTORS = ["font-family", "font-style", "font-weight", "font-stretch", "unicode-range"];
const FONT_URL = /url\("([^"]+)"\)(?! format\("(?:embedded-opentype|svg)"\))/g;

type Fetch = (url: string, init: RequestInit) => Promise<Response>;

interface Face {
  style: CSSStyleDeclaration;
  base: string;
}

/** `@font-face` rules for the faces that the page has loaded. One that cannot be had is left out. */
export async function embeddedFonts(page: Document, fetch: Fetch): Promise<string> {
  const get = async (url: string) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { cache: "force-cache", signal });
    if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
    return response;
  };
  const loaded = [...page.fonts].filter((font) => font.status === "loaded");
  if (loaded.length === 0) return "";

  const foreign: string[] = [];
  const faces = [...page.styleSheets].flatMap((sheet) => facesIn(sheet, page.baseURI, foreign));
  if (loaded.some((font) => !faces.some((face) => describes(face, font)))) {
    const fetched = await settled(
      foreign.map(async (url) => {
        const sheet = await new CSSStyleSheet().replace(await (await get(url)).text());
        return facesIn(sheet, url, []);
      }),
    );
    faces.push(...fetched.flat());
  }

  const used = faces.filter((face) => loaded.some((font) => describes(face, font)));
  const rules = used.slice(0, MOST_FACES).map(async ({ style, base }) => {
    const urls = [...style.getPropertyValue("src").matchAll(FONT_URL)].map((match) => match[1]!);
    const url = new URL(urls[0]!, base).href;
    const data = url.startsWith("data:") ? url : await dataUrlOf(await (await get(url)).blob());
    const descriptors = DESCRIPTORS.map((name) => `${name}:${style.getPropertyValue(name)}`);
    return `@font-face{${descriptors.join(";")};src:url("${data}")}`;
  });
  return (await settled(rules)).join("\n");
}

/** Adds the URL of each sheet that the page may not read to `foreign`. */
function facesIn(sheet: CSSStyleSheet, fallbackBase: string, foreign: string[]): Face[] {
  const base = sheet.href ?? fallbackBase;
  const search = (rules: CSSRuleList): Face[] =>
    [...rules].flatMap((rule) => {
      if (rule instanceof CSSFontFaceRule) {
        return rule.style.getPropertyValue("src").includes("url(")
          ? [{ style: rule.style, base }]
          : [];
      }
      if (rule instanceof CSSImportRule) {
        return rule.styleSheet ? facesIn(rule.styleSheet, base, foreign) : [];
      }
      return rule instanceof CSSGroupingRule ? search(rule.cssRules) : [];
    });
  try {
    return search(sheet.cssRules);
  } catch {
    foreign.push(base);
    return [];
  }
}

function describes({ style }: Face, font: FontFace): boolean {
  const plain = (value: string) => value.replace(/["']|^(normal|400|U\+0-10FFFF)$/g, "");
  return [font.family, font.style, font.weight, font.stretch, font.unicodeRange].every(
    (value, index) => plain(value) === plain(style.getPropertyValue(DESCRIPTORS[index]!)),
  );
}

async function settled<T>(promises: Promise<T>[]): Promise<T[]> {
  const results = await Promise.allSettled(promises);
  return results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("A font could not be read."));
    reader.readAsDataURL(blob);
  });
}
