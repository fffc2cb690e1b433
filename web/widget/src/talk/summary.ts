// The parts of a card that anyone on the page may see.
import type { Pin } from "@loopback/api";
import { awaitsAcceptance, glyphOf, labelOf } from "../pins/status.ts";
import { type Child, el, link } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

export function summaryOf(pin: Pin, { isLost = false, isReporter = false }): Child[] {
  return [
    el(
      "div",
      { class: "row" },
      el("span", { class: "badge", "data-status": pin.status }, glyphOf(pin), labelOf(pin)),
      el("span", { class: "muted" }, `${pin.severity.toUpperCase()} · ${pin.type}`),
    ),
    el(
      "div",
      {},
      el("strong", { class: "card-title" }, pin.title),
      awaitsAcceptance(pin) ? acceptanceNote(pin) : assigneeNote(pin),
    ),
    isLost && aside("This pin lost its place: its element is gone, or looks just like others."),
    pin.awaits_reply &&
      !isReporter &&
      aside("An agent has a question. It can be answered in the browser that filed this report."),
  ];
}

export function linksOf({ id, links }: Pin, endpoint: string): Child[] {
  const { pr_url: pullRequest = "" } = links;
  const page = `${endpoint}/queue/${encodeURIComponent(id)}`;
  return [
    link(page, "link", "Open in the dashboard", icon("outward")),
    /^https?:\/\//i.test(pullRequest) && link(pullRequest, "link", "Pull request", icon("outward")),
  ];
}

function aside(text: string): Child {
  return el("p", { class: "aside muted" }, text);
}

function assigneeNote({ assignee_agent: agent, status }: Pin): Child {
  if (agent) return el("p", { class: "muted" }, "Assigned to ", el("b", {}, agent));
  return status === "open" && el("p", { class: "muted" }, "Waiting for an agent to take it.");
}

function acceptanceNote({ id }: Pin): Child {
  return el(
    "p",
    { class: "muted" },
    "The report is saved. It came from a site or device that the hub does not know, so agents wait until a person accepts it, in the dashboard or with:",
    el("code", { class: "command" }, `loopback accept ${id}`),
  );
}
