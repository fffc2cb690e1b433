// Puts a report's evidence together from the recorder's log and the picked element.
import { maskAddress } from "../capture/redact.ts";
import type { Core } from "../core.ts";
import { anchorFor, selectorFor } from "../locator.ts";
import { currentRoute } from "../route.ts";
import { contextOf } from "./context.ts";
import { describePicked } from "./element.ts";
import { consoleOf, requestsOf } from "./failures.ts";
import { journeyOf } from "./journey.ts";
import { previousReportAt } from "./previous-report.ts";
import { relevantPartOf } from "./relevance.ts";
import { pageState } from "./state.ts";
import { stepsOf } from "./steps.ts";
import { stepsOn, withEarlierMarked } from "./ties.ts";
import type { Evidence, Picked } from "./types.ts";
import { inWords } from "./words.ts";

export { withoutPart } from "./parts.ts";
export { noteReport } from "./previous-report.ts";
export type * from "./types.ts";

export function gatherEvidence({ recorder, config }: Core, picked: Picked): Evidence {
  const { element } = picked;
  const { mask } = recorder;
  const log = relevantPartOf(recorder.snapshot(element), config);
  const { network, failures } = requestsOf(log);
  const steps = stepsOf(log.steps);
  const selector = selectorFor(element);
  const described = describePicked(picked, mask);
  const pinnedSteps = stepsOn(element, steps);
  const ownSteps = pinnedSteps.map((place) => steps[place]!);
  const reportedAt = previousReportAt();

  return {
    route: currentRoute(),
    url: maskAddress(location.href, mask),
    dom_selector: selector && mask(selector),
    console: consoleOf(log),
    network,
    repro_steps: inWords(steps),
    extra: {
      failed_responses: withEarlierMarked(failures, reportedAt, ownSteps, described.element_html),
      context: contextOf(element, mask),
      journey: journeyOf(log.steps),
      steps,
      pinned_steps: pinnedSteps,
      anchor: anchorFor(element),
      ...described,
      page: pageState(),
      previous_report_at: reportedAt,
      viewport: `${innerWidth}x${innerHeight}`,
      user_agent: navigator.userAgent,
      preferences: {
        color_scheme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
        locale: navigator.language,
        time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      },
    },
  };
}
