import { expect, test } from "vitest";
import { callsIn } from "./calls.ts";
import type { Props } from "./fiber.ts";
import { bestFit } from "./fit.ts";

const BRANCHES = [
  'if (/[({]/.test(a)) return _jsxDEV("p", { children: "Loading" });',
  'if (b) return (0, runtime["jsxDEV"])("p", { children: jsx("b", { children: `${b})` }) });',
  'if (c) return (0, runtime.jsxs)("p", { children: [c, " items"] });',
  'if (d) return jsx("p", { id: "old", ...rest, role: "alert" }); // jsx("p", {})',
  'if (e) return jsx("h2", { children: e });',
  'return jsx("h2", { children: f });',
];
const code = BRANCHES.join("\n");

function branchOf(tag: string, props: Props): number | undefined {
  const outermost = callsIn(code).filter((call) => !call.isNested);
  const call = bestFit(outermost, { tag, props });
  return call && code.slice(0, call.offset).split("\n").length - 1;
}

test("the branch is told by its tag, its literals and the shape of its children", () => {
  const bold = { $$typeof: Symbol(), type: "b", props: { children: "Tea" } };
  expect(branchOf("p", { children: "Loading" })).toBe(0);
  expect(branchOf("p", { children: bold })).toBe(1);
  expect(branchOf("p", { children: [3, " items"] })).toBe(2);
  expect(branchOf("p", { id: "new", title: "Oops", role: "alert" })).toBe(3);
});

test("no branch is named where two fit, or none", () => {
  expect(branchOf("h2", { children: "Cart" })).toBeUndefined();
  expect(branchOf("p", { children: "Done" })).toBeUndefined();
});
