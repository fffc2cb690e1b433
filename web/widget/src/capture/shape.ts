// Describes a request's body by its names and types, with none of its values.
import { parseObject } from "../text.ts";

const MOST_NAMES = 40;
const FORM_ENCODED = /^[\w%.[\]-]{1,40}=[^=]/;

export function shapeOf(body: unknown): unknown {
  let room = MOST_NAMES;

  function describe(value: unknown): unknown {
    if (Object(value) !== value) return value === null ? "null" : typeof value;
    if (Array.isArray(value)) return value.slice(0, 1).map(describe);
    // By tag, because a frame has classes of its own.
    const tag = (value as Partial<Record<symbol, string>>)[Symbol.toStringTag];
    if (tag && !/Form|URL/.test(tag)) return tag;
    const members = tag ? [...(value as FormData)] : Object.entries(value as object);
    return Object.fromEntries(
      members
        .filter(() => room-- > 0)
        .map(([name, member]) => [name.slice(0, 60), describe(member)]),
    );
  }

  if (typeof body !== "string") return body ? describe(body) : undefined;
  return describe(
    parseObject(body) ?? (FORM_ENCODED.test(body) ? new URLSearchParams(body) : body),
  );
}
