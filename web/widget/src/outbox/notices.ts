import { clip, counted } from "../text.ts";
import { button, type Child, el, fill } from "../ui/dom.ts";
import type { OutboxWatcher } from "./outbox.ts";
import type { Parcel } from "./parcel.ts";

interface Actions {
  retry: () => Promise<void>;
  edit: (id: string) => unknown;
  discard: (id: string) => unknown;
  isDurable: () => boolean;
}

/** Tells the person of whatever has not reached the hub. Unlike a toast, a notice stays. */
export class Notices implements OutboxWatcher {
  readonly element = el("div", { class: "outbox", "aria-live": "polite" });
  private readonly shown = new Map<string, HTMLElement>();
  /** What each subject last said. Saying it again would undo a dismissal and drop the focus. */
  private readonly said = new Map<string, string>();

  constructor(private readonly actions: Actions) {}

  /** Its style holds it back for a moment, so a prompt hub never shows it. */
  sending(): void {
    this.hide("waiting");
    this.show("waiting", "slow", "Sending your report…", "");
  }

  remaining(parcels: Parcel[], obstacle: string | undefined): void {
    const waiting = parcels.filter(({ refusal }) => !refusal);
    if (obstacle && waiting.length) this.showWaiting(waiting, obstacle);
    else this.hide("waiting");

    const refused = new Map(
      parcels.filter(({ refusal }) => refusal).map((each) => [`refused ${each.draft.id}`, each]),
    );
    for (const subject of this.said.keys()) {
      if (subject.startsWith("refused") && !refused.has(subject)) this.hide(subject);
    }
    for (const [subject, { draft, words, refusal = "" }] of refused) {
      this.show(
        subject,
        "refused",
        `The hub refused ${quoted(words.title)}`,
        refusal,
        button({ class: "action" }, () => this.actions.discard(draft.id), "Discard"),
        button({ class: "action primary" }, () => this.actions.edit(draft.id), "Edit"),
      );
    }
  }

  fileRefused({ draft, words }: Parcel, file: File, reason: string): void {
    const subject = `file ${draft.id} ${file.name}`;
    const heading = `${quoted(words.title)} was filed without ${file.name}`;
    this.show(subject, "refused", heading, reason, this.dismissButton(subject));
  }

  private showWaiting(waiting: Parcel[], obstacle: string): void {
    const unfiled = waiting.filter(({ receipt }) => !receipt).length;
    const files = waiting.flatMap(({ uploads }) => uploads).length;
    const what = unfiled ? counted(unfiled, "report") : counted(files, "file");
    const promise = this.actions.isDurable()
      ? "Saved here, and sent when the hub is back."
      : "Keep this page open: it could not be saved.";
    this.show(
      "waiting",
      "waiting",
      `${what} waiting for the hub`,
      `${promise}\n${obstacle}`,
      this.dismissButton("waiting"),
      this.retryButton(),
    );
  }

  private retryButton(): HTMLElement {
    const retry = async () => {
      element.textContent = "Trying…";
      await this.actions.retry();
      element.textContent = "Try again";
    };
    const element = button({ class: "action primary" }, retry, "Try now");
    return element;
  }

  private dismissButton(subject: string): HTMLElement {
    return button({ class: "action" }, () => this.shown.get(subject)?.remove(), "Dismiss");
  }

  private show(subject: string, kind: string, heading: string, text: string, ...actions: Child[]) {
    if (this.said.get(subject) === heading + text) return;
    this.hide(subject);
    const notice = el("div", { class: `outbox-notice sheet is-${kind}` });
    fill(
      notice,
      el("strong", {}, heading),
      text && el("p", { class: "muted" }, text),
      actions.length > 0 && el("div", { class: "row" }, ...actions),
    );
    this.shown.set(subject, notice);
    this.said.set(subject, heading + text);
    this.element.append(notice);
  }

  private hide(subject: string): void {
    this.shown.get(subject)?.remove();
    this.shown.delete(subject);
    this.said.delete(subject);
  }
}

function quoted(title: string): string {
  return `“${clip(title.trim(), 60)}”`;
}
