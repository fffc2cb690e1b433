import type { Evidence, Part } from "./types.ts";
import { inWords } from "./words.ts";

/** A copy with no trace of that part, wherever it appeared. */
export function withoutPart(evidence: Evidence, part: Part): Evidence {
  const rest = structuredClone(evidence);
  const { extra } = rest;

  function keepRequests(shouldHaveFailed: boolean): void {
    const isFailure = ({ url, method, status }: Evidence["network"][number]) =>
      evidence.extra.failed_responses.some(
        (failure) => failure.url === url && failure.method === method && failure.status === status,
      );
    rest.network = rest.network.filter((entry) => isFailure(entry) === shouldHaveFailed);
    for (const step of extra.steps) {
      step.requests = step.requests?.filter(({ failed }) => !!failed === shouldHaveFailed);
      if (!step.requests?.length) delete step.requests;
    }
  }

  switch (part) {
    case "failures":
      keepRequests(false);
      extra.failed_responses = [];
      for (const step of extra.steps) delete step.status;
      break;
    case "requests":
      keepRequests(true);
      break;
    case "console":
      rest.console = [];
      for (const step of extra.steps) delete step.errors;
      break;
    case "steps":
      extra.steps = [];
      extra.journey = [];
      delete extra.pinned_steps;
      delete extra.previous_report_at;
      break;
    case "element":
      // The selector and the anchor stay: without them the pin has no place.
      delete extra.element;
      delete extra.element_html;
      delete extra.elements;
      delete extra.selection;
      delete extra.area;
      delete extra.page;
      break;
    case "context":
      delete extra.context;
      break;
    case "browser":
      delete extra.viewport;
      delete extra.user_agent;
      delete extra.preferences;
  }
  return { ...rest, repro_steps: inWords(extra.steps) };
}
