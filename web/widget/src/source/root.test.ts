import { expect, test } from "vitest";
import { plainPath, Root } from "./root.ts";

test("paths become relative once the root is known, also those outside it", () => {
  const root = new Root();
  root.learn("/repo/shop/src/App.vue", "c/App.vue");
  expect(root.relative("/repo/shop/src/Row.vue")).toBe("/repo/shop/src/Row.vue");

  root.learn("/repo/shop/src/App.vue", "src/App.vue");
  expect(root.relative("/repo/shop/src/Row.vue")).toBe("src/Row.vue");
  expect(root.relative("/repo/shop-ui/Button.vue")).toBe("../shop-ui/Button.vue");
  expect(root.relative("src/Card.vue")).toBe("src/Card.vue");
});

test.each([
  ["webpack://shop/./src/App.jsx?1a2b", "src/App.jsx"],
  ["turbopack:///[project]/app/page.jsx", "app/page.jsx"],
  ["file:///my%20shop/app/page.jsx", "/my shop/app/page.jsx"],
  ["file:///C:/shop/app/page.jsx", "C:/shop/app/page.jsx"],
  ["C:\\shop\\src\\App.jsx", "C:/shop/src/App.jsx"],
])("%s is the path %s", (source, path) => expect(plainPath(source)).toBe(path));
