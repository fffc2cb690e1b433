// The parts of a card that anyone on the page may see.
import type { Pin, VerifiedBy } from "@loopback/api";
import { SEVERITY_LABELS, TYPE_LABELS } from "@loopback/api/labels";
import { awaitsAcceptance, statusMark } from "../pins/status.ts";
import { type Child, el, link } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";

const GROUNDS: Record<VerifiedBy, string> = {
  replay: "The reported steps were repeated in a real browser, and the failure is gone.",
  command: "A test command that failed before the fix now passes.",
  person: "Somebody looked at the fix and confirmed it.",
  claim: "The agent says that it is fixed. No replay or person has confirmed that.",
};

export function summaryOf(
  pin: Pin,
  { isLost = false, isReporter = false, isVisitor = false },
): Child[] {
  return [
    el(
      "div",
      { class: "row card-heading" },
      statusMark(pin, "badge"),
      el("span", { class: "muted" }, `${TYPE_LABELS[pin.type]} · ${SEVERITY_LABELS[pin.severity]}`),
    ),
    el(
      "div",
      {},
      el("strong", { class: "card-title" }, pin.title),
      awaitsAcceptance(pin) ? acceptanceNote(pin, isVisitor) : assigneeNote(pin),
    ),
    pin.verified_by && el("p", {}, GROUNDS[pin.verified_by]),
    awaitsMerge(pin) &&
      el(
        "p",
        { class: "muted" },
        "The fix is on a branch. This page has it once you merge:",
        el("code", { class: "command" }, pin.links.branch),
      ),
    isLost && aside("This pin lost its place: its element is gone, or looks just like others."),
    pin.awaits_reply &&
      !isReporter &&
      aside("An agent has a question. It can be answered in the browser that filed this report."),
  ];
}

/** A pin names a branch only if `loopback work` made it for that item. */
function awaitsMerge({ status, links }: Pin): boolean {
  return status === "fixed" && !!links.branch;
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

function acceptanceNote({ id }: Pin, isVisitor: boolean): Child {
  if (isVisitor)
    return el(
      "p",
      { class: "muted" },
      "Thank you. The team will read your report, and this pin will show what becomes of it.",
    );
  return el(
    "p",
    { class: "muted" },
    "The report is saved. It came from a site or device that the hub does not know, so agents wait until a person accepts it, in the dashboard or with:",
    el("code", { class: "command" }, `loopback accept ${id}`),
  );
}
