import { expect, test } from "vitest";
import { soleLine, tagsNamed } from "./markup.ts";

const COMPONENT = `<script>const hint = "<li>";</script>
<!-- <li>Old</li> -->
<li v-if="count > 1"
    class="row">
  <cart-row name='Tea' />
  <CartRow name="Mug" />
  <link />
</li>`;

test("tags in scripts and comments, and longer names, do not count", () => {
  const attributes = [
    ["v-if", "count > 1"],
    ["class", "row"],
  ];
  expect(tagsNamed("li", COMPONENT)).toEqual([{ line: 3, attributes }]);
});

test("a component is found in both spellings, and two lines give none", () => {
  const tags = tagsNamed("CartRow", COMPONENT);
  expect(tags.map(({ line }) => line)).toEqual([5, 6]);
  expect(soleLine(tags)).toBeUndefined();
});
