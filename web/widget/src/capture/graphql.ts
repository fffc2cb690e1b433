// GraphQL reports its failures under status 200. A replay matches its requests to a report's, so
// `crates/replay` has the same two patterns: change them together.
import { parseObject } from "../text.ts";

/** Errors may follow the data, so more of such an answer is read than of any other. */
export const GRAPHQL_READ_LIMIT = 1e6;

export function isGraphql(urlAndBody: string): boolean {
  return /graphql|\bgql\b|"query": ?"(?:\\n| )*(?:query|mutation|fragment|{)|persistedQuery/i.test(
    urlAndBody,
  );
}

export function operationIn(urlAndBody: string): string | undefined {
  return /(?:operationName(?:=|": ?")|(?:query|mutation) )(\w+)/.exec(urlAndBody)?.[1];
}

/** The errors of an answer or a batch of them, as JSON, without the data. */
export function errorsIn(answer: string): string | undefined {
  const results = [parseObject(answer)].flat() as ({ errors?: unknown } | undefined)[];
  const errors = results.flatMap((result) => result?.errors ?? []);
  return errors.length ? JSON.stringify({ errors }) : undefined;
}
