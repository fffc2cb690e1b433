// Which of a tab's steps and failures belong to the picked element.
import { locate, type Locator, locatorFor } from "../locator.ts";
import type { FailedResponse, FiledStep } from "./types.ts";

/** The places of the steps that were done on it. Only the live page can tell it from a look-alike. */
export function stepsOn(element: Element, steps: FiledStep[]): number[] {
  const placesOf = (fits: (target: Locator) => boolean) =>
    steps.flatMap(({ target }, place) => (target && fits(target) ? [place] : []));
  const own: unknown[] = [element, element.closest("a,button") ?? element];
  const found = placesOf((target) => own.includes(locate(target)));
  if (found.length) return found;
  // A button that the step reworded is no longer found by its old words.
  const selectors = selectorsOf(locatorFor(element));
  return placesOf((target) => selectorsOf(target) === selectors && !locate(target));
}

/** Marks what had failed before the tab's previous report, unless it is the picked element's. */
export function withEarlierMarked(
  failures: FailedResponse[],
  previousReportAt: string | undefined,
  ownSteps: FiledStep[],
  markup = "",
): FailedResponse[] {
  const ownRequests = ownSteps.flatMap(({ requests = [] }) => requests);
  return failures.map((failure) => {
    const { at = "", ms = 0, kind, method, url, operation } = failure;
    const file = /([^/?]+)(\?.*)?$/.exec(url)?.[1];
    const isOwn =
      (kind === "resource" && !!file && markup.includes(file)) ||
      ownRequests.some(
        (own) => own.method === method && own.url === url && own.operation === operation,
      );
    const isEarlier = Date.parse(at) + ms < Date.parse(previousReportAt ?? "");
    return isEarlier && !isOwn ? { ...failure, earlier: true } : failure;
  });
}

function selectorsOf({ path }: Locator): string {
  return JSON.stringify(path.map(({ css }) => css));
}
