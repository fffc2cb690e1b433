// Changes to one item or many, which can be undone.
import type { BulkDone, ItemType, Severity, Status } from "@loopback/api";
import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { itemsInWords } from "../text/format.ts";
import { type Toast, toast } from "../ui/toast.ts";
import { SEVERITY_LABELS, STATUS_LABELS, TYPE_LABELS } from "../workflow/vocabulary.ts";
import { mayInclude } from "./refresher.ts";
import { HubError, post } from "./request.ts";

export interface BulkChange {
  status?: Status;
  severity?: Severity;
  type?: ItemType;
  accept?: true;
  note?: string;
}

/** The most that the hub changes in one transaction. */
export const BULK_LIMIT = 1000;

/** The tokens of this tab's changes, oldest first. */
const undoable: string[] = [];
/** Writes go one at a time, so that quick keys and their undoing keep their order. */
let lastWrite: Promise<unknown> = Promise.resolve();

let dismissLastToast = () => {};

/** Quick triage would pile toasts up, so each takes the place of the last, unless that was an error. */
function tell(content: Toast): void {
  dismissLastToast();
  const dismiss = toast(content);
  if (!content.tone) dismissLastToast = dismiss;
}

function inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
  const result = lastWrite.then(write);
  lastWrite = result;
  return result;
}

/** Makes a change and tells how it went in a toast, with Undo. Answers false if the request failed. */
export function useBulk(): (ids: string[], change: BulkChange) => Promise<boolean> {
  const client = useQueryClient();
  return (ids, change) =>
    inTurn(async () => {
      try {
        const { changed, refused, undo } = await post<BulkDone>("/bulk", { ids, ...change });
        if (undo) undoable.push(undo);
        const done = changed.length > 0 ? describe(changed.length, change) : "";
        tell({
          message: `${done} ${describeRefusals(refused)}`.trim() || "Nothing needed changing.",
          tone: refused.length > 0 ? "error" : undefined,
          action: undo ? { label: "Undo", run: () => void revert(client, undo) } : undefined,
        });
        await refresh(client, ids);
        return true;
      } catch (error) {
        tell({ tone: "error", message: `Not changed. ${(error as Error).message}` });
        return false;
      }
    });
}

/** Undoes this tab's latest change, and the one before it when called again. */
export function useUndo(): () => Promise<void> {
  const client = useQueryClient();
  return () => revert(client);
}

function revert(client: QueryClient, chosen?: string): Promise<void> {
  return inTurn(async () => {
    const token = chosen ?? undoable.at(-1);
    if (!token || !undoable.includes(token)) return void tell({ message: "Nothing to undo." });
    const forget = () => undoable.splice(undoable.indexOf(token), 1);
    try {
      const { changed, refused } = await post<BulkDone>(`/bulk/${token}/undo`, {});
      forget();
      const done = changed.length > 0 ? `Undone for ${itemsInWords(changed.length)}.` : "";
      tell({
        message: `${done} ${describeRefusals(refused)}`.trim(),
        tone: refused.length > 0 ? "error" : undefined,
      });
      await refresh(client, changed);
    } catch (error) {
      if (error instanceof HubError && error.status === 404) forget();
      tell({ tone: "error", message: `Not undone. ${(error as Error).message}` });
    }
  });
}

function refresh(client: QueryClient, ids: string[]): Promise<void> {
  return client.invalidateQueries({ predicate: mayInclude(ids) });
}

function describe(count: number, { status, severity, type, accept }: BulkChange): string {
  const values = [
    status && STATUS_LABELS[status],
    severity && SEVERITY_LABELS[severity],
    type && TYPE_LABELS[type],
  ].filter(Boolean);
  if (accept) return `Accepted ${itemsInWords(count)}.`;
  if (status === "wontfix") return `Dismissed ${itemsInWords(count)} as ${values.join(", ")}.`;
  return `Set ${itemsInWords(count)} to ${values.join(", ")}.`;
}

function describeRefusals(refused: BulkDone["refused"]): string {
  return refused[0] ? `Left ${itemsInWords(refused.length)} unchanged: ${refused[0].error}` : "";
}
