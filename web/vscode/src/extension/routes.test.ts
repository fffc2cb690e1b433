import { expect, test } from "vitest";
import { inboxUrl } from "./routes.ts";

const server = new URL("http://127.0.0.1:7077");

test.each(["/api/asks?state=all", "/api/asks/a_1/files/f-2", "/api/checkpoint/replies"])(
  "the panel may request %s",
  (path) => expect(inboxUrl(server, path).href).toBe(server.origin + path),
);

test.each([
  "/api/feedback",
  "/api/asks-more",
  "/api/asks/../feedback",
  "/api/asks/%2e%2e/feedback",
  "/api/asks/..%2ffeedback",
  "//elsewhere.test/api/asks",
  "http://127.0.0.1:7078/api/asks",
])("the panel may not request %s", (path) => {
  expect(() => inboxUrl(server, path)).toThrow("not a route of the inbox");
});
