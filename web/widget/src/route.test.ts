import { expect, test } from "vitest";
import { routeOf } from "./route.ts";

test.each([
  ["/cart?coupon=1", "/cart"],
  ["/app#/cart", "/app#/cart"],
  ["/app#!/cart?step=2", "/app#!/cart"],
  ["/app#/", "/app"],
  ["/help#returns", "/help"],
  ["/callback#access_token=abc", "/callback"],
])("%s is the route %s", (address, route) => {
  expect(routeOf(new URL(address, "http://localhost"))).toBe(route);
});
