/** A distributed trace's id leads further than one server's request id. */
const TRACE_HEADERS = [
  /^(?:traceparent|traceresponse|sentry-trace), ?(?:\w\w-)?(\w{32})/im,
  /^(?:[\w-]*-)?trace-?id, ?(.{1,128})/im,
  /^(?:[\w-]*-)?(?:request|correlation)-?id, ?(.{1,128})/im,
];

/** Finds a trace id among headers given as `name,value`. */
export function traceIdIn(headers: string[]): string | undefined {
  return TRACE_HEADERS.map((header) => header.exec(headers.join("\n"))?.[1]).find(Boolean);
}
