import type { NetworkEntry } from "@loopback/api";
import type { Step } from "../capture/log.ts";
import type { Box } from "../geometry.ts";
import type { ElementState, PageState } from "./state.ts";

export interface Picked {
  element: Element;
  others?: Element[];
  selection?: string;
  area?: Box;
}

export interface FailedResponse {
  url: string;
  method: string;
  /** 0 when no response came. */
  status: number;
  body: string;
  /** Absent where the status says it all. */
  kind?: string;
  operation?: string;
  /** The request's body as names and types. */
  request?: unknown;
  trace_id?: string;
  /** When it began and how long it took, by which the hub finds the server's exception. */
  at?: string;
  ms?: number;
  /** It failed before the tab's previous report, and is not the picked element's. */
  earlier?: true;
}

export interface ElementFacts {
  text: string;
  box: Box;
  styles: Record<string, string>;
  state: ElementState;
}

export interface OtherElement {
  selector?: string;
  text: string;
  html: string;
  box: Box;
}

export interface Visit {
  route: string;
  at: string;
}

export interface FiledStep extends Omit<Step, "at" | "how"> {
  at: string;
  how?: "load" | "reload" | "back_forward" | "route";
  truncated?: true;
}

/** All that a report carries besides the person's words, in the hub's own field names. */
export interface Evidence {
  route: string;
  url: string;
  dom_selector?: string;
  console: string[];
  network: NetworkEntry[];
  repro_steps: string[];
  extra: {
    failed_responses: FailedResponse[];
    context?: object;
    journey: Visit[];
    steps: FiledStep[];
    /** The places in `steps` of those that were done on the picked element. */
    pinned_steps?: number[];
    anchor?: object;
    element_html?: string;
    element?: ElementFacts;
    elements?: OtherElement[];
    selection?: string;
    area?: Box;
    page?: PageState;
    previous_report_at?: string;
    viewport?: string;
    user_agent?: string;
    preferences?: { color_scheme: string; locale: string; time_zone: string };
  };
}

export type Part =
  "failures" | "requests" | "console" | "steps" | "element" | "context" | "browser";
