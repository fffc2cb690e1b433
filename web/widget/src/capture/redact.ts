import { clip } from "../text.ts";
import { type Mask, maskTokens } from "./tokens.ts";

const BODY_LIMIT = 2048;
export const TEXT_LIMIT = 2000;
const LABEL_LIMIT = 500;

/** Our own words, which a password may happen to equal. */
const FIXED_FIELD = /^(type|how|level|method|failed)$/;

/** Writes records as JSON. Each text is masked first and cut second, so no cut splits a secret. */
export function redact(records: object, mask: Mask): string {
  return JSON.stringify(records, function (this: { how?: string }, key, value: unknown) {
    if (typeof value !== "string" || FIXED_FIELD.test(key)) return value;
    if (this.how) return maskAddress(value, mask);
    const isLong = key === "message" || key === "value";
    return clip(mask(value), key === "body" ? BODY_LIMIT : isLong ? TEXT_LIMIT : LABEL_LIMIT);
  });
}

/** A page's path is treated as its route is, so the password "admin" leaves `/admin` usable. */
export function maskAddress(url: string, mask: Mask): string {
  return clip(maskTokens(url.replace(/[?#].*/, mask)), TEXT_LIMIT);
}
