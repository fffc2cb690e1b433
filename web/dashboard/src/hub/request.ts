import type { Problem } from "@loopback/api";

const TIMEOUT_MS = 30_000;

/** A request that failed, in words fit to show. Status 0 means that no answer came. */
export class HubError extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** The fields that the hub refused, each with its reason. */
    readonly issues: NonNullable<Problem["issues"]> = [],
  ) {
    super(message);
  }
}

type Headers = Record<string, string>;
type Init = Omit<RequestInit, "headers"> & { headers?: Headers };
type Query = Record<string, string | number | boolean | undefined>;

export function get<T>(path: string, query: Query = {}): Promise<T> {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, String(value)]],
  );
  return request(given.length ? `${path}?${new URLSearchParams(given)}` : path, {});
}

export function post<T>(path: string, body: object, headers: Headers = {}): Promise<T> {
  return request(path, { method: "POST", body: JSON.stringify(body), headers });
}

export function patch<T>(path: string, body: object): Promise<T> {
  return request(path, { method: "PATCH", body: JSON.stringify(body) });
}

export function remove<T>(path: string): Promise<T> {
  return request(path, { method: "DELETE" });
}

export async function request<T>(path: string, init: Init): Promise<T> {
  return (await (await send(path, init)).json()) as T;
}

/** The hub's answer, if it is a success. Anything else throws a `HubError`. */
export async function send(path: string, init: Init): Promise<Response> {
  let response: Response;
  try {
    response = await fetch(path, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...init,
      headers: { Accept: "application/json", "Content-Type": "application/json", ...init.headers },
    });
  } catch (error) {
    const timedOut = error instanceof DOMException && error.name === "TimeoutError";
    const advice = timedOut ? "It may yet act on the request." : "Check that it is running.";
    throw new HubError(0, `The hub did not answer. ${advice}`);
  }
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
  return response;
}

export function refusal(status: number, body: unknown): HubError {
  // A proxy in front of the hub may answer with something other than a Problem.
  const problem = body as Partial<Problem> | null | undefined;
  if (typeof problem?.error !== "string")
    return new HubError(status, `The hub answered ${status}.`);
  const message = [problem.error, problem.hint].filter(Boolean).join("\n");
  return new HubError(status, message, problem.issues);
}

export function blobUrl(itemId: string, attachmentId: string): string {
  return `/blob/${encodeURIComponent(itemId)}/${encodeURIComponent(attachmentId)}`;
}

export function itemPath(id: string): string {
  return `/feedback/${encodeURIComponent(id)}`;
}
