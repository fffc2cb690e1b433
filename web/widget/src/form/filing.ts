import { randomKey } from "@loopback/api/idempotency";
import { contained, noteFault } from "../contain.ts";
import type { Core } from "../core.ts";
import { noteReport } from "../evidence/index.ts";
import { locate } from "../locator.ts";
import noticeStyles from "../outbox/notices.css?inline";
import { Notices } from "../outbox/notices.ts";
import { Outbox } from "../outbox/outbox.ts";
import type { Parcel } from "../outbox/parcel.ts";
import { Unfinished } from "../outbox/unfinished.ts";
import { Highlight } from "../pick/highlight.ts";
import pickStyles from "../pick/pick.css?inline";
import { Picker } from "../pick/picker.ts";
import { Takeover } from "../pick/takeover.ts";
import { currentRoute } from "../route.ts";
import { type Draft, isBlank, NO_WORDS, reportOf, type Words } from "./draft.ts";
import { screenshotFile } from "./files.ts";
import formStyles from "./form.css?inline";
import { ReportForm } from "./form.ts";
import { draftFor, type SlowParts, startSlowParts } from "./gather.ts";
import { KeptWords } from "./kept-words.ts";
import { keepInPlace } from "./position.ts";

/** How long Send waits for the screenshot and the source line. */
const PATIENCE_MS = 1500;
/** A draft's words go with its tab, and nothing tells us when a tab has closed. */
const DRAFT_LIFETIME_MS = 24 * 60 * 60 * 1000;

interface Stage {
  takeover: Takeover;
  highlight: Highlight;
}

/** Takes each report from picking, through the form, to the outbox. */
export class Filing {
  private readonly unfinished: Unfinished;
  private readonly keptWords: KeptWords;
  private readonly notices: Notices;
  private readonly outbox: Outbox;
  private hasResumed = false;

  constructor(private readonly core: Core) {
    this.unfinished = new Unfinished(core.config.project);
    this.keptWords = new KeptWords(core.config.project);
    const { parcels } = this.unfinished;
    this.notices = new Notices({
      retry: () => this.outbox.flush(),
      edit: (id) => this.editRefused(id),
      discard: (id) => parcels.remove(id).then(() => this.outbox.flush()),
      isDurable: () => parcels.isDurable,
    });
    this.outbox = new Outbox(core, parcels, this.notices);
    core.surface.adopt(pickStyles + formStyles + noticeStyles);
    core.surface.root.append(this.notices.element);
  }

  start(): Promise<void> {
    const { core } = this;
    return this.onStage(async (stage) => {
      const { takeover, highlight } = stage;
      // Fetched now, so that the page is photographed as it was at the pick.
      core.load("screenshot").catch(noteFault);
      core.load("source").then(({ componentName }) => {
        highlight.componentName = componentName;
        highlight.draw();
      }, noteFault);
      const aside = this.keptWords.get();
      const earlier = aside && this.unfinished.drafts.get(aside.draftId);

      const choice = await new Picker(core, takeover, highlight).picked;
      if (!choice) return;
      highlight.settle(choice);
      const draft = draftFor(core, choice, (await earlier)?.files ?? []);
      const slowParts = startSlowParts(core, choice, draft);
      const asking = this.ask(stage, draft, aside?.words ?? NO_WORDS, { slowParts });
      await Promise.all([asking, aside && this.unfinished.drafts.remove(aside.draftId)]);
    });
  }

  async resume(): Promise<void> {
    if (!this.hasResumed) {
      this.hasResumed = true;
      contained(() => this.reopenDraft())();
      await this.dropStaleDrafts();
    }
    await this.outbox.flush();
  }

  private async reopenDraft(): Promise<void> {
    const kept = this.keptWords.get();
    if (!kept?.isOpen || this.core.shield.isActive) return;
    const { drafts, parcels } = this.unfinished;
    const { draftId, words } = kept;
    const [draft, sent] = await Promise.all([drafts.get(draftId), parcels.get(draftId)]);
    if (sent || (isBlank(words) && !draft?.files.length)) {
      this.keptWords.set(undefined);
      await drafts.remove(draftId);
    } else if (draft) await this.reopen(draft, words);
  }

  private async dropStaleDrafts(): Promise<void> {
    const { drafts } = this.unfinished;
    for (const { id, startedAt } of await drafts.all()) {
      const isStale = Date.now() - startedAt > DRAFT_LIFETIME_MS;
      if (isStale && id !== this.keptWords.get()?.draftId) await drafts.remove(id);
    }
    await this.unfinished.updateFlag();
  }

  private async editRefused(id: string): Promise<void> {
    const { parcels } = this.unfinished;
    const parcel = await parcels.get(id);
    if (parcel && !this.core.shield.isActive) {
      const aside = this.keptWords.get();
      const draft = { ...parcel.draft, id: randomKey() };
      const editing = this.reopen(draft, parcel.words, `The hub refused it: ${parcel.refusal}`);
      await Promise.all([editing, parcels.remove(id)]);
      if (!this.keptWords.get()) this.keptWords.set(aside);
    }
    await this.outbox.flush();
  }

  private reopen(draft: Draft, words: Words, problem?: string): Promise<void> {
    return this.onStage((stage) => {
      const element = draft.evidence.route === currentRoute() && locate(draft.locator);
      if (element) stage.highlight.settle({ element });
      return this.ask(stage, draft, words, { problem });
    });
  }

  /** Holds the app still for one report. While one is under way, another is ignored. */
  private async onStage(work: (stage: Stage) => Promise<void>): Promise<void> {
    if (this.core.shield.isActive) return;
    const takeover = new Takeover(this.core);
    try {
      const highlight = new Highlight(takeover.signal);
      this.core.surface.root.append(highlight.element);
      await work({ takeover, highlight });
    } finally {
      takeover.end();
    }
  }

  private async ask(
    { takeover, highlight }: Stage,
    draft: Draft,
    firstWords: Words,
    { slowParts, problem = "" }: { slowParts?: SlowParts; problem?: string },
  ): Promise<void> {
    const { drafts } = this.unfinished;
    let isOpen = true;
    const keep = (words: Words) => this.keptWords.set({ draftId: draft.id, words, isOpen });
    const store = contained(() => isOpen && drafts.put(draft.id, draft));
    const form = new ReportForm(draft, firstWords, { onWords: keep, onDraft: store });
    form.attached.isScreenshotDue = !!slowParts;
    this.unfinished.setFlag(true);
    keep(firstWords);
    form.draftChanged();
    void slowParts?.source.then(contained(() => form.draftChanged()));
    void slowParts?.screenshot.then(
      contained(() => {
        form.attached.isScreenshotDue = false;
        form.draftChanged();
      }),
    );

    this.core.surface.root.append(form.element);
    takeover.signal.addEventListener("abort", () => form.element.remove());
    takeover.listener = (event, isOurs) => form.hear(event, isOurs);
    keepInPlace(form.element, () => highlight.box, takeover.signal);
    form.say(problem);
    form.focus();

    const verdict = await form.verdict;
    const { words } = form;
    isOpen = false;
    if (verdict === "send") await this.post(draft, words, slowParts);
    if (verdict === "put aside") keep(words);
    else this.keptWords.set(undefined);
    // The next pick brings its own evidence, so only files are worth keeping.
    if (verdict !== "put aside" || !draft.files.length) contained(() => drafts.remove(draft.id))();
  }

  /** Stores the report and sets it on its way. The person does not wait for the hub. */
  private async post(draft: Draft, words: Words, slowParts?: SlowParts): Promise<void> {
    const screenshot = draft.removed.includes("screenshot") ? undefined : slowParts?.screenshot;
    await Promise.race([
      Promise.all([screenshot, slowParts?.source]),
      new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
    ]);
    const report = reportOf(this.core.config.project, draft, words);
    const uploads = draft.files.map((file) => ({ key: randomKey(), file }));
    const parcel: Parcel = { draft, words, body: JSON.stringify(report), uploads };
    await this.unfinished.parcels.put(draft.id, parcel);
    noteReport();
    this.notices.sending();
    this.outbox.flush().catch(noteFault);

    if (report.screenshot) return;
    const sendLate = () =>
      draft.screenshot &&
      this.outbox.addLate(parcel, { key: randomKey(), file: screenshotFile(draft.screenshot) });
    void screenshot?.then(contained(sendLate));
  }
}
