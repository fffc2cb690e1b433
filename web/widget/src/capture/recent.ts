const KEPT = 15;

/** The latest entries of a stream. Failures are kept apart, so that noise cannot push them out. */
export class Recent<Entry> {
  private readonly slots: { entry: Entry; isFailure: boolean }[] = [];

  addNoise(entry: Entry): void {
    this.add(entry, false);
  }

  addFailure(entry: Entry): void {
    this.add(entry, true);
  }

  /** Both kinds, oldest first. */
  all(): Entry[] {
    return this.slots.map((slot) => slot.entry);
  }

  failures(): Entry[] {
    return this.slots.filter((slot) => slot.isFailure).map((slot) => slot.entry);
  }

  private add(entry: Entry, isFailure: boolean): void {
    const alike = this.slots.filter((slot) => slot.isFailure === isFailure);
    if (alike.length === KEPT) this.slots.splice(this.slots.indexOf(alike[0]!), 1);
    this.slots.push({ entry, isFailure });
  }
}
