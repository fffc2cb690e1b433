const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** Such as "45s", "12m", "3h 20m" or "2d 4h". */
export function formatDuration(exact: number): string {
  const seconds = Math.round(exact);
  if (seconds < MINUTE) return `${seconds}s`;
  const minutes = Math.round(seconds / MINUTE);
  if (minutes < 60) return `${minutes}m`;
  if (minutes < 24 * 60) return pair(Math.floor(minutes / 60), "h", minutes % 60, "m");
  const hours = Math.round(seconds / HOUR);
  return pair(Math.floor(hours / 24), "d", hours % 24, "h");
}

function pair(large: number, largeUnit: string, small: number, smallUnit: string): string {
  return `${large}${largeUnit}${small ? ` ${small}${smallUnit}` : ""}`;
}

/** The top of an axis: a round number whose half is whole. */
export function countCeiling(most: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, most)));
  const steps = magnitude === 1 ? [2, 4, 6, 8, 10] : [1, 2, 3, 4, 6, 8, 10];
  return magnitude * steps.find((step) => step * magnitude >= most)!;
}

/** The top of an axis of seconds, such that it and its half read as round durations. */
export function durationCeiling(most: number): number {
  const steps = [
    ...[10, 30],
    ...[1, 2, 4, 10, 20, 30].map((minutes) => minutes * MINUTE),
    ...[1, 2, 4, 8, 12, 24].map((hours) => hours * HOUR),
  ];
  return steps.find((step) => step >= most) ?? countCeiling(most / DAY) * DAY;
}

/** The hub's dates are already the reader's own days, so they are not shifted again. */
export function formatDay(date: string): string {
  const options = { month: "short", day: "numeric", timeZone: "UTC" } as const;
  return new Date(date).toLocaleDateString(undefined, options);
}
