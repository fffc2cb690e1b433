// The trail is plain text. The hub begins each change with a line of its own, which is known here by its form.
import type { Comment, Item, Status } from "@loopback/api";
import { STATUS_LABELS, valuesOf } from "../../workflow/vocabulary.ts";

export interface Entry {
  /** What the hub says was done. A comment has none. */
  event?: string;
  /** The status that the event led to. */
  status?: Status;
  /** What a person or an agent wrote, in Markdown. */
  words?: string;
  /** The hub's own further lines, such as a text before its edit. */
  detail?: string;
}

const QUESTION = "Asked the reporter:";
const WITH_DETAIL = /^(Edited\.$|Linked a change\.$|Replayed( on \S+)?( at [^:]+)?: )/;
const WITH_WORDS = [
  /^((Confirmed the fix|Reopened)\. )?Status(: \w+ → | stays )\w+/,
  /^(Claimed|Released) by .+\.$/,
  /^Stopped .+ \(loopback work\)\.$/,
  /^(Asked the reporter|Replied on the pin|Added on the pin):$/,
  /^(Filed the report|Accepted the report|Asked to reopen it)\.$/,
  /^Undone\.( (Status|Severity|Type): | The report |$)/,
  /^Attached .+, (for reference|an asset.*)\.$/,
  /^Removed \S+\.\w+\.$/,
];
const STATUS_CHANGE = /Status: (\w+) → (\w+)/;

export function readEntry({ author, body }: Comment): Entry {
  const [first = "", ...others] = body.split("\n");
  const rest = others.join("\n") || undefined;
  const hasDetail = WITH_DETAIL.test(first);
  if (!hasDetail && !WITH_WORDS.some((form) => form.test(first))) return { words: body };
  // A short edit says all in one line.
  if (first === "Edited." && rest && /^(Severity|Type): \w+ → \w+\.$/.test(rest))
    return { event: rest };
  // The author is named beside the event.
  const unsigned = /^(Claimed|Released) by /.test(first)
    ? first.replace(` by ${author}`, " it")
    : first;
  return {
    event: unsigned.replace(
      STATUS_CHANGE,
      (_, from: string, to: string) => `Status: ${labelOf(from)} → ${labelOf(to)}`,
    ),
    status: statusOf(STATUS_CHANGE.exec(first)?.[2]),
    [hasDetail ? "detail" : "words"]: rest,
  };
}

/** The question that the reporter has yet to answer. */
export function openQuestion({ awaits_reply: isOpen, comments }: Item): Comment | undefined {
  return isOpen ? comments?.findLast(({ body }) => body.startsWith(`${QUESTION}\n`)) : undefined;
}

function statusOf(name?: string): Status | undefined {
  return valuesOf(STATUS_LABELS).find((status) => status === name);
}

function labelOf(name: string): string {
  const status = statusOf(name);
  return status ? STATUS_LABELS[status] : name;
}
