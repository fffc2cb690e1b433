import type { Environment } from "../../e2e/support/process.ts";
import type { Machine } from "./machine.ts";

export type Arguments = Record<string, unknown>;

/** One server-sent event. Its `type`, if it has one, is also the event's name. */
export type ModelEvent = { type?: string } & Record<string, unknown>;

/** The tokens that the model reports for each of its answers. */
export const USAGE = { input: 1000, output: 50 };

/** A tool as a request offers it. Only Codex has namespaces. */
export interface Tool {
  name: string;
  namespace?: string;
}

/** How to start one client, and how its vendor's model API looks on the wire. */
export interface Client<Request = unknown> {
  name: string;
  /** Its name on a PATH, and for `--agent`. */
  command: string;
  /** Its entry point, under `node_modules`. */
  script: string;
  /** The flags of a run with no terminal. None of them grants a permission. */
  headless(prompt: string): string[];
  /** Points the client at the model, and gives the variables that it needs for that. */
  useModel(machine: Machine, url: string): Promise<Environment>;
  /** Records what the client records when its user agrees to trust the repo. */
  trustRepo(machine: Machine): Promise<void>;
  /** The flags that stand in for its user's review of the repo's hooks, if it wants one. */
  trustHooks?: string[];
  /** The tool of its own with which a model makes a file of one line, and the arguments. */
  write(file: string, line: string): [string, Arguments];

  /** The path to which it posts the conversation. */
  route: RegExp;
  /** The tools that the model can call directly. */
  tools(request: Request): Tool[];
  /** The text that answers a call. */
  result(request: Request, callId: string): string | undefined;
  /** The pictures that the model is shown, in base64. */
  pictures(request: Request): string[];
  call(tool: Tool, args: Arguments, callId: string): ModelEvent[];
  say(text: string): ModelEvent[];
}

/** Every string in a JSON value, so that a test can search them with no escapes in the way. */
export function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  if (typeof value !== "object" || value === null) return "";
  return Object.values(value).map(textOf).filter(Boolean).join("\n");
}

/** Every value that a JSON value holds under this key, at any depth. */
export function valuesAt<T>(key: string, value: unknown): T[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    name === key ? [inner as T] : valuesAt<T>(key, inner),
  );
}
