import { createStore, del, entries, get, keys, set, type UseStore } from "idb-keyval";
import { noteFault } from "../contain.ts";

/**
 * Records that all of an origin's tabs share, files and all. Where IndexedDB is full or forbidden,
 * they last as long as the page.
 */
export class Shelf<Value> {
  private readonly unsaved = new Map<string, Value>();
  private store?: UseStore;

  constructor(
    private readonly name: string,
    private readonly onChange: () => Promise<void>,
  ) {}

  async get(id: string): Promise<Value | undefined> {
    return this.unsaved.get(id) ?? (await this.attempt((store) => get<Value>(id, store)));
  }

  async all(): Promise<Value[]> {
    const saved = await this.attempt((store) => entries<string, Value>(store));
    return [...new Map([...(saved ?? []), ...this.unsaved]).values()];
  }

  async count(): Promise<number> {
    return new Set([...((await this.attempt(keys)) ?? []), ...this.unsaved.keys()]).size;
  }

  async put(id: string, value: Value): Promise<void> {
    const isSaved = await this.attempt((store) => set(id, value, store).then(() => true));
    if (isSaved) this.unsaved.delete(id);
    else this.unsaved.set(id, value);
    await this.onChange();
  }

  async remove(id: string): Promise<void> {
    this.unsaved.delete(id);
    await this.attempt((store) => del(id, store));
    await this.onChange();
  }

  /** Whether all of it would survive a reload. */
  get isDurable(): boolean {
    return !this.unsaved.size;
  }

  private async attempt<Result>(work: (store: UseStore) => Promise<Result>) {
    try {
      return await work((this.store ??= createStore(this.name, "records")));
    } catch (fault) {
      noteFault(fault);
      return undefined;
    }
  }
}
