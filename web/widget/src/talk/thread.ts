import type { Conversation, Pin } from "@loopback/api";
import { listen } from "../contain.ts";
import { isComposing } from "../ime.ts";
import { isProven } from "../pins/status.ts";
import { Proof } from "../proof/proof.ts";
import { button, el, fill } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { draftOf, keepDraft } from "./keepsakes.ts";
import type { Line, ReporterKind } from "./line.ts";
import { messageRow } from "./messages.ts";

const LONGEST_MESSAGE = "5000";

/** The reporter's conversation on one item, and the box to add to it. */
export class Thread {
  readonly element: HTMLElement;
  readonly box = el("textarea", { class: "say", rows: "2", maxlength: LONGEST_MESSAGE });
  readonly proof: Proof;
  private readonly question = el("div", { class: "verdict", hidden: "" });
  private readonly messages = el("ul");
  private readonly log = el(
    "div",
    { class: "messages", role: "log", "aria-label": "Conversation", tabindex: "0" },
    this.messages,
  );
  private readonly problem = el("p", { class: "talk-problem", role: "alert", hidden: "" });
  private readonly sayButton = button({ class: "action" }, () => this.say());
  private readonly confirmButton = button(
    { class: "action primary" },
    () => this.send("confirm"),
    icon("check"),
    "Confirm fix",
  );
  private readonly reopenButton = button(
    { class: "action outlined" },
    () => this.send("reopen", this.box.value.trim() || undefined),
    "Reopen",
  );
  private conversation?: Conversation;
  private listed = "";
  /** Counts requests, so that an old answer never replaces a newer one. */
  private turn = 0;
  private isSending = false;
  private failedToRead = false;

  constructor(
    private readonly line: Line,
    private pin: Pin,
    private readonly onResize: () => void,
  ) {
    this.proof = new Proof(line, onResize);
    // In this order, so that Reopen never slides under a pointer that has just confirmed.
    const actions = [this.reopenButton, this.confirmButton, this.sayButton];
    this.element = el(
      "div",
      { class: "stack" },
      this.proof.element,
      this.log,
      this.question,
      this.box,
      this.problem,
      el("div", { class: "row talk-actions" }, ...actions),
    );
    this.box.value = draftOf(line.id).body;
    listen(this.box, "input", () => {
      keepDraft(line.id, { ...draftOf(line.id), body: this.box.value });
      onResize();
    });
    listen<KeyboardEvent>(this.box, "keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      return this.say();
    });
  }

  async update(pin: Pin): Promise<void> {
    this.pin = pin;
    this.draw();
    const turn = ++this.turn;
    try {
      const conversation = await this.line.read();
      if (turn !== this.turn) return;
      this.conversation = conversation;
      if (this.failedToRead) this.complain("");
    } catch (error) {
      // Why the person's words were not sent matters more.
      if (turn !== this.turn || !this.problem.hidden) return;
      this.complain((error as Error).message);
      this.failedToRead = true;
    }
    this.draw();
  }

  private get isAsked(): boolean {
    const last = this.conversation?.messages.findLast(
      ({ kind }) => kind === "question" || kind === "reply",
    );
    // A reply that is held leaves the question open, but there is no more to answer.
    return !!this.pin.awaits_reply && last?.kind !== "reply";
  }

  private async say(): Promise<void> {
    const body = this.box.value.trim();
    if (body) await this.send(this.isAsked ? "reply" : "note", body);
    else this.box.focus();
  }

  private async send(kind: ReporterKind, body?: string): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    this.complain("");
    this.draw();
    const turn = this.turn;
    try {
      const { conversation } = await this.line.send(kind, body);
      this.box.value = draftOf(this.line.id).body;
      // A push that came meanwhile may have brought a newer conversation.
      if (turn === this.turn) this.conversation = conversation;
      void this.update(this.pin);
      // The button that was pressed may be about to go.
      if (kind === "confirm" || kind === "reopen")
        this.element.closest<HTMLElement>(".card")?.focus();
    } catch (error) {
      const kept = this.box.value ? "\nYour words are kept here." : "";
      this.complain(`Not sent. ${(error as Error).message}${kept}`);
    }
    this.isSending = false;
    this.draw();
  }

  private complain(text: string): void {
    this.failedToRead = false;
    this.problem.hidden = !text;
    this.problem.textContent = text;
  }

  private draw(): void {
    const { isAsked } = this;
    const { status } = this.pin;
    const messages = this.conversation?.messages ?? [];
    const verdict = messages.findLast(({ kind }) => kind === "confirm" || kind === "reopen");
    const isFixed = status === "fixed" || status === "verified";
    const hasConfirmed = verdict?.kind === "confirm" && (verdict.held || status === "verified");
    const awaitsReopening = verdict?.kind === "reopen" && verdict.held;
    const proof = isFixed ? this.conversation?.proof : undefined;

    this.proof.show(proof);
    this.confirmButton.hidden = !isFixed || hasConfirmed || awaitsReopening;
    const awaitsVerdict = !this.confirmButton.hidden && !isProven(this.pin);
    this.confirmButton.className = `action ${awaitsVerdict ? "primary" : "outlined"}`;
    this.question.hidden = !awaitsVerdict;
    fill(
      this.question,
      el("strong", {}, "Is it fixed?"),
      el("p", { class: "muted" }, adviceOn(proof)),
    );
    this.reopenButton.hidden = !(isFixed || status === "wontfix") || awaitsReopening;
    this.sayButton.textContent = isAsked ? "Reply" : "Add note";
    this.sayButton.className = `action ${isAsked ? "primary" : "outlined"}`;
    this.box.setAttribute("aria-label", isAsked ? "Your reply" : "Your note");
    this.box.placeholder = isAsked
      ? "Write a reply"
      : this.reopenButton.hidden
        ? "Add a note for the agent"
        : "Add a note, or say what is still wrong";
    this.element.setAttribute("aria-busy", String(this.isSending));

    this.log.hidden = !messages.length;
    const listed = messages.map(({ id, held }) => `${id}${held}`).join();
    if (listed !== this.listed) {
      this.listed = listed;
      fill(this.messages, ...messages.map(messageRow));
      this.log.scrollTop = this.log.scrollHeight;
    }
    this.onResize();
  }
}

function adviceOn(proof: Conversation["proof"]): string {
  if (!proof) return "Try it again. Confirm the fix, or reopen it and say what is still wrong.";
  const kept = proof.checks.length ? " Confirming keeps the checks as a regression test." : "";
  return `A replay cannot judge this one, but you can.${kept}`;
}
