// The conformance suite imports `fs.globSync`, which Node 20 lacks, for a command that we never run.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FS_WITH_GLOB =
  'data:text/javascript,export * from "node:fs"; export const globSync = undefined';

export function resolve(specifier, context, next) {
  const isFromSuite = specifier === "fs" && context.parentURL?.includes("/conformance/dist/");
  return next(isFromSuite ? FS_WITH_GLOB : specifier, context);
}

if (isMainThread) register(import.meta.url);
