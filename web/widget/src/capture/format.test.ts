import { expect, test, vi } from "vitest";
import { formatLog } from "./format.ts";

test("directives are filled in, and styles dropped", () => {
  expect(formatLog(["%c%s has %d", "color: red", "cart", 2, { ok: true }])).toBe(
    'cart has 2 {"ok": true}',
  );
  expect(formatLog(["100%sure"])).toBe("100%sure");
});

test("an error keeps its stack and its cause", () => {
  const text = formatLog([new Error("outer", { cause: new TypeError("inner") })]);
  expect(text).toMatch(/^Error: outer\n +at .*format\.test[^]*\nCaused by: TypeError: inner/);
});

test("a circular or huge value gives short text", () => {
  const circular: Record<string, unknown> = { rows: Array(100_000).fill(7) };
  circular.self = circular;
  expect(formatLog([circular]).length).toBeLessThan(500);
});

test("values that JSON refuses are readable", () => {
  expect(formatLog([1n, Symbol("s"), undefined, Object.create(null)])).toBe(
    "1 Symbol(s) undefined {}",
  );
});

test("the app's getters are not run", () => {
  const get = vi.fn();
  const value = Object.defineProperty({}, "total", { get, enumerable: true });
  expect(formatLog([value])).toBe('{"total": [getter]}');
  expect(get).not.toHaveBeenCalled();
});
