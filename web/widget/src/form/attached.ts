import type { Evidence, FailedResponse } from "../capture/recorder.ts";
import { labelFor } from "../locator.ts";
import { counted } from "../text.ts";
import { el } from "../ui/dom.ts";

const FAILURES_SHOWN = 2;

/** Shows the person what will go with their words. */
export function attachedSummary(target: Element, evidence: Evidence): HTMLElement {
  const { console: lines, network, extra } = evidence;
  const failures = extra.failed_responses;
  const errors = lines.filter((line) => line.startsWith("[error]"));
  const parts = [
    labelFor(target),
    extra.context && "Run context",
    failures.length > FAILURES_SHOWN && counted(failures.length, "failed request"),
    errors.length && counted(errors.length, "error"),
    network.length && counted(network.length, "request"),
    lines.length > errors.length && counted(lines.length - errors.length, "log line"),
    extra.journey.length > 1 && counted(extra.journey.length, "page visit"),
    "Browser",
  ].filter((part) => typeof part === "string");

  return el(
    "div",
    { class: "attached", role: "group", "aria-labelledby": "attached" },
    el("span", { id: "attached" }, "Attached"),
    ...failures.slice(-FAILURES_SHOWN).map(failureRow),
    el("ul", {}, ...parts.map((part) => el("li", { class: "one-line" }, part))),
  );
}

function failureRow({ method, url, status, body }: FailedResponse): HTMLElement {
  const path = url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url;
  return el(
    "div",
    { class: "failure" },
    el(
      "code",
      { class: "one-line" },
      el("b", {}, String(status || "Failed")),
      ` ${method} ${path}`,
    ),
    body && el("code", { class: "body muted", title: body }, body),
  );
}
