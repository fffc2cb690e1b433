import type { Draft } from "../form/draft.ts";
import { remember } from "../storage.ts";
import type { Parcel } from "./parcel.ts";
import { Shelf } from "./shelf.ts";

/** A project's unfinished work, and the flag that tells a later page load to come and look. */
export class Unfinished {
  readonly drafts: Shelf<Draft>;
  readonly parcels: Shelf<Parcel>;

  constructor(private readonly project: string) {
    const onChange = () => this.updateFlag();
    this.drafts = new Shelf(`loopback:drafts:${project}`, onChange);
    this.parcels = new Shelf(`loopback:outbox:${project}`, onChange);
  }

  /** Call it ahead of a write too, since the page may be gone by the time that ends. */
  setFlag(isPending: boolean): void {
    remember(`pending:${this.project}`, isPending ? "1" : "");
  }

  async updateFlag(): Promise<void> {
    if (await this.holdsAny()) return this.setFlag(true);
    this.setFlag(false);
    // Another tab may have written between our look and our clearing.
    if (await this.holdsAny()) this.setFlag(true);
  }

  private async holdsAny(): Promise<boolean> {
    const counts = await Promise.all([this.drafts.count(), this.parcels.count()]);
    return counts.some(Boolean);
  }
}
