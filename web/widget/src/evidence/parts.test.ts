import { expect, test } from "vitest";
import { withoutPart } from "./parts.ts";
import type { Evidence, FiledStep, Part } from "./types.ts";
import { inWords } from "./words.ts";

const failure = { method: "POST", url: "/in-failures", status: 500 };
const success = { method: "GET", url: "/in-requests", status: 200 };
const steps: FiledStep[] = [
  {
    type: "navigate",
    at: "",
    url: "/in-steps",
    requests: [success, { ...failure, failed: "http" }],
    errors: ["in-console"],
  },
];
const evidence: Evidence = {
  route: "/",
  url: "/",
  console: ["[error] in-console"],
  network: [success, failure],
  repro_steps: inWords(steps),
  extra: {
    failed_responses: [{ ...failure, body: "" }],
    steps,
    journey: [{ route: "/in-steps", at: "" }],
    context: { raw: "in-context" },
    element_html: "in-element",
    selection: "in-element",
    user_agent: "in-browser",
  },
};
const PARTS: Part[] = ["failures", "requests", "console", "steps", "element", "context", "browser"];

test.each(PARTS)("removing %s leaves no trace of it, and all the rest", (part) => {
  const sent = JSON.stringify(withoutPart(evidence, part));
  expect(PARTS.filter((each) => !sent.includes(`in-${each}`))).toEqual([part]);
});
