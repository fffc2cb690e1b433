const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
const AGE_UNITS = [
  ["y", 365 * DAY],
  ["mo", 30 * DAY],
  ["d", DAY],
  ["h", 60 * MINUTE],
  ["m", MINUTE],
] as const;

/** Such as "5m" or "3d". Under a minute is "now", and so is a time from a clock that runs ahead. */
export function formatAge(milliseconds: number): string {
  const unit = AGE_UNITS.find(([, length]) => milliseconds >= length);
  return unit ? `${Math.floor(milliseconds / unit[1])}${unit[0]}` : "now";
}

/** The time of day, or the text unchanged if it is no ISO date. */
export function formatClock(time: string): string {
  const date = new Date(time);
  const isDate = /^\d{4}-\d\d-\d\dT/.test(time) && !Number.isNaN(date.getTime());
  return isDate ? date.toLocaleTimeString() : time;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_500) return `${Math.round(bytes / 1000)} kB`;
  return `${(bytes / 1_000_000).toFixed(1)} MB`;
}

export function formatValue(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}

/** Indents compact JSON, unless parsing would alter it, as it does a 64-bit id. */
export function formatBody(body: string): string {
  try {
    const parsed: unknown = JSON.parse(body);
    return JSON.stringify(parsed) === body.trim() ? JSON.stringify(parsed, null, 2) : body;
  } catch {
    return body;
  }
}

export function timesInWords(count: number): string {
  return count === 1 ? "Once" : `${count.toLocaleString()} times`;
}

export function itemsInWords(items: number): string {
  return items === 1 ? "1 item" : `${items.toLocaleString()} items`;
}

/** The hub words its errors to follow "error:" in a terminal. An id keeps its case. */
export function capitalised(message: string): string {
  return message.replace(/^(?!\w+_)./, (first) => first.toUpperCase());
}
