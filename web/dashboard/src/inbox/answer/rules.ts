// What a form holds, whether it may be sent, and what is sent for it.
import type { Answer, Ask, Draft } from "../ask.ts";

const INTEGER = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export type Fault = "notInteger" | "notFloat" | "noChoice" | "emptyReply";

/** What the form shows until something is typed here: the store's draft, or the agent's defaults. */
export function startingDraft(ask: Ask): Draft {
  if (ask.draft) return whole(ask.draft);
  const offered = (ask.default_values ?? []).filter((choice) => ask.choices?.includes(choice));
  return whole({
    value: ask.default_value,
    selections: ask.allow_multiple ? offered : offered.slice(0, 1),
  });
}

export function whole({ value, selections, note }: Partial<Draft>): Draft {
  return { value: value ?? "", selections: selections ?? [], note: note ?? "" };
}

export function faultOf(ask: Ask, draft: Draft, fileCount: number): Fault | undefined {
  const value = draft.value.trim();
  if (ask.input_type === "integer" && !INTEGER.test(value)) return "notInteger";
  if (ask.input_type === "float" && !(DECIMAL.test(value) && Number.isFinite(Number(value))))
    return "notFloat";
  if (
    ask.kind === "choice" &&
    !ask.allow_multiple &&
    !draft.selections.length &&
    !draft.note.trim()
  )
    return "noChoice";
  if (ask.kind === "checkpoint" && !value && fileCount === 0) return "emptyReply";
  return undefined;
}

export function answerOf(ask: Ask, { value, selections, note }: Draft): Answer {
  if (ask.kind === "confirmation") return { action: "confirm" };
  if (ask.kind === "info") return { action: "acknowledge" };
  if (ask.kind === "choice") return { action: "submit", selections, ...(note.trim() && { note }) };
  const isNumber = ask.input_type === "integer" || ask.input_type === "float";
  return { action: "submit", value: isNumber ? value.trim() : value };
}

export function saysTheSame(one: Partial<Draft>, other: Partial<Draft>): boolean {
  const gist = ({ value, selections, note }: Draft) =>
    JSON.stringify([value.trim(), selections.toSorted(), note.trim()]);
  return gist(whole(one)) === gist(whole(other));
}

export function asText(draft: Partial<Draft>): string {
  const { value, selections, note } = whole(draft);
  return [value, ...selections, note].filter((part) => part.trim()).join("\n");
}
