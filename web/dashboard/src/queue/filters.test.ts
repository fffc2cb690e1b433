import { expect, test } from "vitest";
import { type Filters, parseFilters, queueUrl } from "./filters.ts";

test("filters survive the trip through a URL", () => {
  const filters: Filters = {
    awaiting: false,
    all: true,
    project: "a&b=c",
    status: "in_progress",
    severity: "p0",
    type: "ux",
    route: "/cart?step=2#pay",
    assignee: "claude code",
    q: "100%25 + 結帳 ",
    page: 3,
  };
  expect(parseFilters(queueUrl(filters).replace("/queue", ""))).toEqual(filters);
});

test.each(["status=done", "severity=constructor", "page=0", "page=-1", "page=1e99", "project=+"])(
  "?%s is ignored",
  (search) => {
    expect(queueUrl(parseFilters(search))).toBe("/queue");
  },
);
