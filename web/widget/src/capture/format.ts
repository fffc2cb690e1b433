// Turns logged values into readable text, at a cost that does not grow with their size.
import { READ_LIMIT } from "./log.ts";

const DEEPEST = 3;
const MOST_MEMBERS = 20;
const MOST_VALUES = 200;

/** Formats arguments as a console does, with `%s` and its kin filled in. */
export function formatLog(args: unknown[]): string {
  const rest = [...args];
  const budget = { values: MOST_VALUES };
  const show = (value: unknown) =>
    typeof value === "string" ? value.slice(0, READ_LIMIT) : describe(value, 0, budget);

  if (typeof rest[0] !== "string") return rest.map(show).join(" ");
  const filled = show(rest.shift()).replace(/%[sdifoOc]/g, (directive) => {
    if (rest.length === 0) return directive;
    const value = rest.shift();
    return directive === "%c" ? "" : show(value);
  });
  return [filled, ...rest.map(show)].join(" ");
}

function describe(value: unknown, depth: number, budget: { values: number }): string {
  budget.values--;
  if (typeof value === "string") return JSON.stringify(value.slice(0, READ_LIMIT));
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > DEEPEST || budget.values < 0) return "…";

  const nested = (member: unknown) => describe(member, depth + 1, budget);
  // By tag, because a frame has classes of its own.
  const kind = Object.prototype.toString.call(value);
  if (value instanceof Error || /Error/.test(kind)) {
    const error = value as Error;
    return (
      stackOf(error) + (error.cause === undefined ? "" : `\nCaused by: ${nested(error.cause)}`)
    );
  }
  if (/Date|RegExp|URL/.test(kind)) return (value as URL).toString();
  if (Array.isArray(value)) return `[${listed(value, nested)}]`;

  // Elements, maps, buffers and the like have no members worth listing, or far too many.
  if (kind !== "[object Object]") return kind;
  return `{${listed(Object.keys(value), (key) => {
    // A getter is the app's code, and logging must not run it.
    const property = Object.getOwnPropertyDescriptor(value, key);
    return `${JSON.stringify(key)}: ${property?.get ? "[getter]" : nested(property?.value)}`;
  })}}`;
}

function listed<Member>(members: Member[], show: (member: Member) => string): string {
  const shown = members.slice(0, MOST_MEMBERS).map(show).join(", ");
  return members.length > MOST_MEMBERS ? `${shown}, …` : shown;
}

/** Only V8 starts a stack with the message. */
function stackOf({ name, message, stack = "" }: Error): string {
  const heading = `${name}: ${message}`;
  return (stack.startsWith(heading) ? stack : `${heading}\n${stack}`).trimEnd();
}
