import { contained } from "../contain.ts";
import { BODY_READ_LIMIT, type ExchangeListener } from "./exchange.ts";
import { patch } from "./patch.ts";

export function instrumentXhr(listener: ExchangeListener): void {
  const requests = new WeakMap<XMLHttpRequest, { method: string; url: string; sentAt: number }>();

  const report = contained((xhr: XMLHttpRequest) => {
    const request = requests.get(xhr);
    if (!request || xhr.readyState !== XMLHttpRequest.DONE) return;
    requests.delete(xhr);
    const { status } = xhr;
    const hasFailed = status === 0 || status >= 400;
    listener({
      method: request.method,
      url: request.url,
      status,
      ms: performance.now() - request.sentAt,
      readFailure: hasFailed ? (onText) => readStart(xhr, onText) : undefined,
    });
  });

  const beforeOpen = contained((xhr: XMLHttpRequest, method: string, url: string | URL) => {
    // An app that retries from its own handler reopens the request before we hear that it ended.
    if (xhr.status) report(xhr);
    requests.set(xhr, { method, url: String(url), sentAt: 0 });
  });

  const onEnd = (event: Event) => report(event.target as XMLHttpRequest);
  const beforeSend = contained((xhr: XMLHttpRequest) => {
    const request = requests.get(xhr);
    if (request) request.sentAt = performance.now();
    for (const type of ["load", "error", "timeout"]) xhr.addEventListener(type, onEnd);
  });

  patch(XMLHttpRequest.prototype, "open", (proceed, [method, url], xhr) => {
    beforeOpen(xhr, method, url);
    proceed();
  });
  patch(XMLHttpRequest.prototype, "send", (proceed, _, xhr) => {
    beforeSend(xhr);
    proceed();
  });
}

async function readStart(xhr: XMLHttpRequest, onText: (text: string) => void): Promise<void> {
  const body: unknown = xhr.response;
  if (xhr.status === 0) onText("No response: the request failed or timed out.");
  else if (body instanceof Blob || body instanceof ArrayBuffer) {
    onText(await new Blob([body.slice(0, BODY_READ_LIMIT)]).text());
  } else if (body !== null) onText(textOf(body).slice(0, BODY_READ_LIMIT));
}

function textOf(body: unknown): string {
  if (typeof body === "string") return body;
  return body instanceof Document ? body.documentElement.outerHTML : JSON.stringify(body);
}
