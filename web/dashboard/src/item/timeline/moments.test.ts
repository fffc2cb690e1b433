import { expect, test } from "vitest";
import { readCaptured } from "../captured.ts";
import { momentsOf, stepsInOtherWords } from "./moments.ts";

const SHOP = "http://shop.test";
const EMPTY = { url: `${SHOP}/cart`, network: [], console: [], repro_steps: [] };
const at = (second: number) => new Date(second * 1000).toISOString();
const load = { type: "navigate", at: at(60), url: `${SHOP}/cart`, how: "load" };
const target = { tag: "button", name: "Pay", path: [{ css: "#pay" }] };
const pay = { method: "POST", url: `${SHOP}/pay`, status: 500 };
const click = { type: "click", at: at(70), target, requests: [{ ...pay, failed: "http" }] };

test("a body and a stack go under their step, and the rest at the end", () => {
  const report = {
    ...EMPTY,
    network: [
      { url: "/poll", status: 200 },
      { ...pay, ms: 42 },
    ],
    console: ["[log] ready", "[error] Error: no pay\n at pay.js:1", "[error] unrelated"],
  };
  const steps = [load, { ...click, errors: ["Error: no p…"] }];
  const failed_responses = [{ ...pay, url: "/pay", body: "declined" }];
  expect(momentsOf(report, readCaptured({ steps, failed_responses }))).toMatchObject([
    { text: "Go to /cart", requests: [] },
    {
      text: 'Click the "Pay" button',
      requests: [{ url: "/pay", body: "declined", ms: 42, isFailure: true }],
      errors: ["[error] Error: no pay\n at pay.js:1"],
    },
    {
      requests: [{ url: "/poll", isFailure: false }],
      errors: ["[error] unrelated"],
      lines: ["[log] ready"],
    },
  ]);
});

test("where a request failed more often than was kept, the latest steps have the bodies", () => {
  const failed_responses = ["second", "third"].map((body) => ({ ...pay, body }));
  const moments = momentsOf(
    EMPTY,
    readCaptured({ steps: [click, click, click], failed_responses }),
  );
  expect(moments.map(({ requests }) => requests[0]?.body)).toEqual([undefined, "second", "third"]);
});

test("a visit takes its place by time, unless a step tells it", () => {
  const journey = [
    { route: "/", at: at(1) },
    { route: "/cart", at: at(61) },
    { route: "/help", at: at(80) },
  ];
  const moments = momentsOf(EMPTY, readCaptured({ steps: [load, click], journey }));
  expect(moments.map(({ text }) => text)).toEqual([
    "Visit /",
    "Go to /cart",
    'Click the "Pay" button',
    "Visit /help",
  ]);
});

test("written steps are told once", () => {
  const written = { ...EMPTY, repro_steps: ["Open the cart"] };
  const recorded = readCaptured({ steps: [load] });
  expect(momentsOf(written, readCaptured({}))).toMatchObject([{ text: "Open the cart" }]);
  expect(stepsInOtherWords(written, readCaptured({}))).toEqual([]);
  expect(stepsInOtherWords(written, recorded)).toEqual(["Open the cart"]);
  expect(stepsInOtherWords({ ...EMPTY, repro_steps: [`Open ${SHOP}/cart`] }, recorded)).toEqual([]);
});

test("a step with any field in any shape is told, or else kept aside", () => {
  const fields =
    "at url how value key status button count modifiers errors options target requests";
  const shapes: unknown[] = [
    null,
    5,
    "x",
    [],
    [null],
    [{}],
    {},
    { toString: 1 },
    { tag: "a", path: [5] },
  ];
  for (const type of ["navigate", "click", "fill", "select", "upload", "key", "submit"]) {
    for (const field of fields.split(" ")) {
      for (const shape of shapes) {
        const captured = readCaptured({
          steps: [{ ...click, type, errors: ["e"], [field]: shape }],
        });
        expect(momentsOf(EMPTY, captured).length + captured.other.length).toBe(1);
        expect(stepsInOtherWords(EMPTY, captured)).toEqual([]);
      }
    }
  }
});
