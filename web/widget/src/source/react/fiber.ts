// Reads the debugging fields of React's development build.
import { type Frame, parseFrame } from "../frames.ts";

export type Props = Record<string, unknown>;

/** What React 18 records of a tag. */
export interface DebugSource {
  fileName: string;
  lineNumber: number;
  columnNumber?: number;
}

export interface ReactElement {
  type: unknown;
  props: Props;
  _owner?: Owner | null;
  _debugStack?: Error | null;
}

interface Fiber {
  type: unknown;
  elementType: unknown;
  memoizedProps: Props;
  memoizedState: Props | null;
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  alternate: Fiber | null;
  stateNode: unknown;
  _debugOwner?: Owner | null;
  _debugStack?: Error | null;
  _debugSource?: DebugSource | null;
}

interface ServerComponent {
  name?: string;
  owner?: Owner | null;
  debugStack?: Error | null;
}

type Owner = Fiber | ServerComponent;

/** One JSX tag on the way from an element out to the root. */
export interface Use {
  /** An element's name, such as "li". A component has none. */
  tag: string | undefined;
  /** That, or the component's name. */
  name: string | undefined;
  props: Props | undefined;
  source: DebugSource | undefined;
  frame: Frame | undefined;
  /** Whether `frame` is of the latest render. A fiber keeps the stack of its first. */
  isFrameCurrent: boolean;
  /** The component that rendered the tag, with the text of its function as it runs now. */
  author: { name: string | undefined; code: string | undefined };
}

const MOST_OWNERS = 100;
const MOST_PARENTS = 20;

export function usesOf(element: Element): Use[] | undefined {
  const key = Object.keys(element).find((each) => each.startsWith("__reactFiber$"));
  if (!key) return undefined;
  const uses: Use[] = [];
  let next = Reflect.get(element, key) as Owner | null | undefined;
  while (next && uses.length < MOST_OWNERS) {
    const [use, owner] = isFiber(next) ? fiberUse(committed(next)) : serverUse(next);
    uses.push(use);
    next = owner;
  }
  return uses;
}

function fiberUse(fiber: Fiber): [Use, Owner | null | undefined] {
  const element = elementOf(fiber);
  const owner = element ? element._owner : fiber._debugOwner;
  const tag = typeof fiber.type === "string" ? fiber.type : undefined;
  const use = {
    tag,
    name: tag ?? nameOf(fiber),
    props: (element ?? { props: fiber.memoizedProps }).props,
    source: fiber._debugSource ?? undefined,
    frame: callerIn(element?._debugStack ?? fiber._debugStack),
    isFrameCurrent: Boolean(element) || !fiber.alternate,
    author: authorOf(owner),
  };
  return [use, owner];
}

function serverUse({ name, owner, debugStack }: ServerComponent): [Use, Owner | null | undefined] {
  const use = { tag: undefined, name, props: undefined, source: undefined, isFrameCurrent: true };
  return [{ ...use, frame: callerIn(debugStack), author: authorOf(owner) }, owner];
}

/** React keeps two fibers for each node, and a reference may be to the older. */
function committed(fiber: Fiber): Fiber {
  if (!fiber.alternate) return fiber;
  if (!fiber.return) {
    const root = fiber.stateNode as { current?: Fiber } | null;
    return root?.current ?? fiber;
  }
  for (let child = committed(fiber.return).child; child; child = child.sibling) {
    if (child === fiber || child === fiber.alternate) return child;
  }
  return fiber;
}

/** The element that last updated a fiber. It is kept only if it was passed down in some props. */
function elementOf(fiber: Fiber): ReactElement | undefined {
  const props = fiber.memoizedProps;
  let parent = fiber.return;
  for (let steps = 0; parent && steps < MOST_PARENTS; parent = parent.return, steps++) {
    // The root holds what it was asked to render in its state.
    const { memoizedProps, memoizedState } = committed(parent);
    const given = parent.return ? (memoizedProps as Props | null) : memoizedState;
    const elements = elementsIn(Array.isArray(given) ? given : Object.values(given ?? {}));
    const found = elements.find((each) => each.props === props);
    if (found) return found;

    // A wrapper such as Radix's `asChild` renders a copy of its one child, with more props.
    const [child] = elementsIn([given?.children]);
    const isWrapper = steps === 0 && isComponent(parent) && !Array.isArray(given?.children);
    const isCopy =
      child && child.type === fiber.elementType && child.props.children === props.children;
    if (isWrapper && isCopy) return child;
  }
  return undefined;
}

function elementsIn(values: unknown[]): ReactElement[] {
  return values.flat(4).flatMap((value) => {
    // What a server component rendered arrives wrapped, as if it were lazy.
    const element = (value as { _payload?: { value?: unknown } } | null)?._payload?.value ?? value;
    if (!isElement(element)) return [];
    // A fragment at the top of a component's result has no fiber.
    const isFragment = element.type === Symbol.for("react.fragment");
    return isFragment ? [element, ...elementsIn([element.props.children])] : [element];
  });
}

export function isElement(value: unknown): value is ReactElement {
  return typeof value === "object" && value !== null && "$$typeof" in value && "props" in value;
}

/** The first frame is React's own `jsx`. */
function callerIn(error: Error | null | undefined): Frame | undefined {
  const frames = error?.stack?.split("\n").filter((line) => !line.startsWith("Error"));
  return parseFrame(frames?.[1] ?? "");
}

function authorOf(owner: Owner | null | undefined): Use["author"] {
  if (!owner || !isFiber(owner)) return { name: owner?.name, code: undefined };
  const fiber = committed(owner);
  return { name: nameOf(fiber), code: functionOf(fiber.type)?.toString() };
}

function nameOf({ type, elementType }: Fiber): string | undefined {
  const displayName = (each: unknown) => (each as { displayName?: string } | null)?.displayName;
  const name = displayName(elementType) ?? displayName(type) ?? functionOf(type)?.name;
  // Fast Refresh assigns anonymous components to `_c`, `_c2` and so on.
  return name && !/^_c\d*$/.test(name) ? name : undefined;
}

/** Looks inside `forwardRef` and `memo`. */
function functionOf(type: unknown): { name: string; toString(): string } | undefined {
  if (typeof type === "function") return type;
  const wrapper = type as { render?: unknown; type?: unknown } | null | undefined;
  const inner = wrapper?.render ?? wrapper?.type;
  return inner ? functionOf(inner) : undefined;
}

function isComponent(fiber: Fiber): boolean {
  return functionOf(fiber.type) !== undefined;
}

function isFiber(owner: Owner): owner is Fiber {
  return "memoizedProps" in owner;
}
