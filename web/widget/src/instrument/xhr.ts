import { contained } from "../contain.ts";
import type { Call, ExchangeListener, Outcome, Scope } from "./exchange.ts";
import { patch } from "./patch.ts";

interface Sending extends Call {
  headers: [string, string][];
  end?: (outcome: Outcome) => void;
}

export function instrumentXhr(scope: Scope, listener: ExchangeListener): void {
  const { prototype } = scope.XMLHttpRequest;
  const calls = new WeakMap<XMLHttpRequest, Sending>();

  const finish = contained((xhr: XMLHttpRequest, isAborted: boolean) => {
    const call = calls.get(xhr);
    calls.delete(xhr);
    call?.end?.(isAborted ? { status: 0 } : outcomeOf(xhr));
  });
  const onEnd = ({ target, type }: Event) => {
    const xhr = target as XMLHttpRequest;
    if (xhr.readyState === xhr.DONE) finish(xhr, type === "abort");
  };

  const beforeSend = contained((xhr: XMLHttpRequest, body: unknown) => {
    const call = calls.get(xhr);
    if (!call || call.end) return;
    call.end = listener({ ...call, body, isAnswering: () => xhr.status > 0 });
    for (const type of ["load", "error", "timeout", "abort"]) xhr.addEventListener(type, onEnd);
  });

  patch(prototype, "open", (proceed, [method, url], xhr) => {
    // An app that retries from its own handler reopens the request before we hear that it ended.
    finish(xhr, xhr.readyState !== xhr.DONE);
    proceed();
    calls.set(xhr, { method, url: String(url), base: scope.document.baseURI, headers: [] });
  });
  patch(prototype, "setRequestHeader", (proceed, header, xhr) => {
    proceed();
    calls.get(xhr)?.headers.push(header);
  });
  patch(prototype, "send", (proceed, [body], xhr) => {
    beforeSend(xhr, body);
    proceed();
  });
}

function outcomeOf(xhr: XMLHttpRequest): Outcome {
  const { status } = xhr;
  if (!status) return { status, kind: "network" };
  // Taken now, as the app may use the object again.
  const headers = xhr.getAllResponseHeaders();
  return {
    status,
    headers: () => headers.replaceAll(": ", ","),
    async read(limit, onText) {
      const body: unknown = xhr.response;
      if (body === null) return;
      if (xhr.responseType === "json") onText(JSON.stringify(body));
      else if (xhr.responseType === "document")
        onText((body as Document).documentElement.outerHTML);
      else if (typeof body === "string") onText(body);
      else onText(await new Blob([(body as Blob).slice(0, limit)]).text());
    },
  };
}
