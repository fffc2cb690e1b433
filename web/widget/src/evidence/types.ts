import type { NetworkEntry } from "@loopback/api";
import type { Visit } from "../capture/journey.ts";

/** In CSS pixels, from the top left corner of the viewport. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Picked {
  element: Element;
  others?: Element[];
  selection?: string;
  area?: Box;
}

export interface FailedResponse {
  url: string;
  method: string;
  status: number;
  body: string;
  kind?: string;
  request?: unknown;
  trace_id?: string;
}

export interface ElementFacts {
  text: string;
  box: Box;
  styles: Record<string, string>;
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
    steps: object[];
    anchor?: object;
    element_html?: string;
    element?: ElementFacts;
    elements?: object[];
    selection?: string;
    area?: Box;
    viewport?: string;
    user_agent?: string;
  };
}

export type Part = "failures" | "requests" | "console" | "steps" | "element" | "context" | "browser";
