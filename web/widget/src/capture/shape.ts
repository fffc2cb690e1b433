// Describes a request's body by its names and types, with none of its values.
import { parseObject } from "../text.ts";

const MOST_NAMES = 40;
const FORM_ENCODED = /^[\w%.[\]-]{1,40}=[^=]/;

export function shapeOf(body: unknown): unknown {
  let room = MOST_NAMES;

  function describe(value: unknown): unknown {
    if (!value || typeof value !== "object") return value === null ? "null" : typeof value;
    if (Array.isArray(value)) return room-- > 0 ? value.slice(0, 1).map(describe) : "array";
    // By tag, because an iframe has classes of its own.
    const tag = (value as Partial<Record<symbol, string>>)[Symbol.toStringTag];
    const isForm = tag === "FormData" || tag === "URLSearchParams";
    if (!isForm && (tag || "byteLength" in value)) return tag === "File" ? "file" : "binary";
    const members = isForm ? [...(value as FormData)] : Object.entries(value);
    return Object.fromEntries(
      members.flatMap(([name, member]) =>
        room-- > 0 ? [[name.slice(0, 60), describe(member)]] : [],
      ),
    );
  }

  if (typeof body !== "string") return body ? describe(body) : undefined;
  return describe(
    parseObject(body) ?? (FORM_ENCODED.test(body) ? new URLSearchParams(body) : body),
  );
}
