// Tells which of several JSX calls made an element, by comparing their literals with its props.
import type { Call, Shape } from "./calls.ts";
import { isElement, type Props } from "./fiber.ts";

interface Rendered {
  tag: string | undefined;
  props: Props | undefined;
}

const IMPOSSIBLE = -Infinity;

export function couldMake(call: Call, rendered: Rendered): boolean {
  return fitOfCall(call, rendered) !== IMPOSSIBLE;
}

/** The call that agrees on the most literals, unless another does as well. */
export function bestFit(calls: Call[], rendered: Rendered): Call | undefined {
  const fits = calls.map((call) => fitOfCall(call, rendered));
  const best = Math.max(0, ...fits);
  return fits.indexOf(best) === fits.lastIndexOf(best) ? calls[fits.indexOf(best)] : undefined;
}

function fitOfCall({ arguments: [type, written] }: Call, { tag, props }: Rendered): number {
  if (type?.kind === "literal" && type.value !== tag) return IMPOSSIBLE;
  const ofType = type?.kind === "literal" ? 1 : 0;
  if (written?.kind !== "object" || !props) return ofType;

  // A component's props may have gained defaults; an element's cannot.
  const isExact = tag !== undefined && !written.isOpen;
  if (isExact && Object.keys(props).some((name) => !written.members.has(name))) return IMPOSSIBLE;
  // React 18 takes `ref` out of the props.
  const members = [...written.members].filter(([name]) => name !== "ref");
  const fits = members.map(([name, shape]) =>
    name in props ? fitOf(shape, props[name]) : IMPOSSIBLE,
  );
  return ofType + sum(fits);
}

function fitOf(shape: Shape, value: unknown): number {
  switch (shape.kind) {
    case "literal":
      return shape.value === value ? 1 : IMPOSSIBLE;
    case "array":
      if (!Array.isArray(value) || value.length !== shape.items.length) return IMPOSSIBLE;
      return sum(shape.items.map((item, index) => fitOf(item, value[index])));
    case "call": {
      if (!isElement(value)) return IMPOSSIBLE;
      const tag = typeof value.type === "string" ? value.type : undefined;
      return fitOfCall(shape, { tag, props: value.props });
    }
    default:
      return 0;
  }
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
