import type { FiledStep } from "../../../../widget/src/evidence/types.ts";
import { isRecord, isString } from "../shapes.ts";

type Check = (value: unknown) => boolean;

const isNumber: Check = (value) => typeof value === "number";
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);
const listOf = (check: Check) => (value: unknown) => Array.isArray(value) && value.every(check);
const shape = (fields: Record<string, Check>) => (value: unknown) =>
  isRecord(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const text = optional(isString);
const texts = optional(listOf(isString));
const TYPES: unknown[] = ["navigate", "click", "fill", "select", "upload", "key", "submit"];

const fits = shape({
  type: (type) => TYPES.includes(type),
  at: text,
  url: text,
  value: text,
  key: text,
  status: optional(isNumber),
  button: optional(isNumber),
  modifiers: texts,
  errors: texts,
  options: optional(listOf(shape({ label: isString }))),
  target: optional(
    shape({
      tag: isString,
      role: text,
      name: text,
      path: listOf(shape({ css: text, has: texts })),
    }),
  ),
  requests: optional(
    listOf(
      shape({
        url: isString,
        method: text,
        operation: text,
        failed: text,
        status: optional(isNumber),
      }),
    ),
  ),
});

/** Whether every field that the timeline reads is as docs/capture.md describes it. */
export function isStep(value: unknown): value is FiledStep {
  return fits(value);
}
