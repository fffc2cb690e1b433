import { contained, listen } from "../contain.ts";

const SHOWN_MS = 6000;

/** Puts news in front of the tab's title until the person has had time to see it. */
export class TitleFlash {
  private prefix = "";
  private timer?: ReturnType<typeof setTimeout>;

  constructor() {
    listen(document, "visibilitychange", () => this.clearOnceSeen());
  }

  show(news: string): void {
    this.clear();
    this.prefix = `● ${news} ·`;
    document.title = `${this.prefix} ${document.title}`;
    this.clearOnceSeen();
  }

  private clearOnceSeen(): void {
    clearTimeout(this.timer);
    if (!this.prefix || document.hidden) return;
    this.timer = setTimeout(
      contained(() => this.clear()),
      SHOWN_MS,
    );
  }

  /** Takes off only our prefix, since the app may have set a new title meanwhile. */
  private clear(): void {
    if (this.prefix && document.title.includes(this.prefix)) {
      document.title = document.title.replace(this.prefix, "").trim();
    }
    this.prefix = "";
  }
}
