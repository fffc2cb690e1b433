// Web storage that a page may deny, and that may be full.

type Area = "localStorage" | "sessionStorage";

export function recall(key: string, area: Area = "localStorage"): string | undefined {
  try {
    return window[area].getItem(`loopback:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** An empty value forgets the key. Says whether the browser took it. */
export function remember(key: string, value: string, area: Area = "localStorage"): boolean {
  try {
    if (value) window[area].setItem(`loopback:${key}`, value);
    else window[area].removeItem(`loopback:${key}`);
    return true;
  } catch {
    return false;
  }
}

/** All that `localStorage` has under keys that start so, by the rest of each key. */
export function recallAll(start: string): [rest: string, value: string][] {
  const prefix = `loopback:${start}`;
  try {
    return Object.entries<string>(localStorage)
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, value]) => [key.slice(prefix.length), value]);
  } catch {
    return [];
  }
}
