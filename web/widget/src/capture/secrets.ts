// Learns what the page's sensitive fields hold, only so that it can be masked wherever it turns up.
import { type Fingerprint, fingerprintOf, recognise } from "./fingerprint.ts";
import { isPassword, isSensitive, MASKED_REGION, valueOf } from "./sensitive.ts";
import { patternFor } from "./spelling.ts";
import { MASK, maskTokens } from "./tokens.ts";

const MOST_FINGERPRINTS = 10;
const LONGEST_SECRET = 200;
/** Hidden fields also hold ids, flags and paths, which are everywhere in ordinary text. */
const TOKEN_LIKE = /^(?!\/)(?=.*[\d_A-Z-])[\w+/=.:-]{12,}$/;
const TYPING_MS = 1000;

export interface Secrets {
  /** Reads the sensitive fields under this root, which the app or the browser may have filled. */
  scan: (root: ParentNode) => void;
  noteInput: (field: Element) => void;
  mask: (text: string) => string;
  /** Masks only while a secret is being typed: its beginnings cannot be recognised later. */
  maskUnfinished: (text: string) => string;
  fingerprints: () => Fingerprint[];
}

export function createSecrets(earlier: Fingerprint[]): Secrets {
  const known = new Set<string>();
  const entered = new Set<string>();
  let field: Element | undefined;
  let unfinished = "";
  let typedAt = -TYPING_MS;
  let pattern: RegExp | undefined;

  function learn(secret: string): void {
    if (!secret || known.has(secret)) return;
    known.add(secret);
    pattern = undefined;
  }

  function learnFrom(element: Element, value: string): void {
    if (value.length > LONGEST_SECRET) return;
    if (element.matches("[type=hidden],meta")) {
      if (TOKEN_LIKE.test(value)) learn(value);
    } else if (value.length > (isPassword(element) ? 0 : 2)) {
      // A card's number is typed in groups and sent without them.
      for (const secret of [value, value.replace(/(?<=\d{4})[ -](?=\d{4})/g, "")]) {
        learn(secret);
        if ("value" in element) entered.add(secret);
      }
    }
  }

  function finishAttempt(): void {
    if (field) learnFrom(field, unfinished);
    unfinished = "";
    pattern = undefined;
  }

  function mask(text: string): string {
    recognise(text, earlier).forEach(learn);
    return maskTokens(
      text.replace((pattern ??= patternFor([...known, unfinished].filter(Boolean))), MASK),
    );
  }

  return {
    scan(root) {
      finishAttempt();
      const holders = `input,textarea,meta[name*=srf],${MASKED_REGION}`;
      for (const element of root.querySelectorAll(holders)) {
        if (element instanceof HTMLMetaElement) learnFrom(element, element.content);
        else if (isSensitive(element)) learnFrom(element, valueOf(element).trim());
      }
    },
    noteInput(element) {
      const value = valueOf(element).slice(0, LONGEST_SECRET);
      // One key more or less is the same attempt. Anything else leaves the last one behind.
      if (element !== field || !value.startsWith(unfinished.slice(0, -1))) finishAttempt();
      field = element;
      unfinished = value;
      typedAt = performance.now();
      pattern = undefined;
    },
    mask,
    maskUnfinished: (text) => (performance.now() - typedAt < TYPING_MS ? mask(text) : text),
    fingerprints: () => [...earlier, ...[...entered].map(fingerprintOf)].slice(-MOST_FINGERPRINTS),
  };
}
