import * as vscode from "vscode";
import type { HubRequest } from "../messages.ts";
import { inboxUrl } from "./routes.ts";

const TIMEOUT_MS = 30_000;

/** The server inherits this environment, and with it any token that it will require. */
export function credentials(): Record<string, string> {
  const token = process.env.LOOPBACK_TOKEN;
  return token ? { Authorization: `Bearer ${token}` } : {};
}

export async function send(server: URL | undefined, request: HubRequest): Promise<Response> {
  if (!server) throw new Error(vscode.l10n.t("Loopback's server is not running."));
  return fetch(inboxUrl(server, request.path), {
    method: request.method,
    body: request.body,
    headers: { "Content-Type": request.type ?? "application/json", ...credentials() },
    redirect: "error",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

export async function json<T>(server: URL | undefined, request: HubRequest): Promise<T> {
  const response = await send(server, request);
  const body = (await response.json()) as T & { error?: string };
  if (!response.ok) throw new Error(body.error ?? response.statusText);
  return body;
}
