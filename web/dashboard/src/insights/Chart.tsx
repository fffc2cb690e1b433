import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import type { Day } from "./query.ts";
import { formatDay } from "./scales.ts";

/** The plot is this high, and one unit wide for each day. */
export const HEIGHT = 100;

interface Props {
  label: string;
  days: Day[];
  /** The words at the top, the middle and the foot of the axis. */
  ticks: string[];
  /** Stands above the plot, and gives way to a day's values while one is pointed at. */
  caption: ReactNode;
  describe: (day: Day) => string;
  /** Said across the plot in place of marks. */
  emptyNote?: string;
  children: ReactNode;
}

/** Axes and a cursor around some marks. To a keyboard or a screen reader it is a slider of days. */
export function Chart({ label, days, ticks, caption, describe, emptyNote, children }: Props) {
  const [pointed, setPointed] = useState<number>();
  const last = days.length - 1;
  const index = Math.min(pointed ?? last, last);
  const day = days[index];
  if (!day) return null;
  const reading = `${formatDay(day.date)}: ${describe(day)}`;
  const pointAt = (wanted: number) => setPointed(Math.max(0, Math.min(last, wanted)));

  function onKeyDown(event: KeyboardEvent) {
    const targets: Record<string, number> = {
      ArrowLeft: index - 1,
      ArrowDown: index - 1,
      ArrowRight: index + 1,
      ArrowUp: index + 1,
      PageDown: index - 7,
      PageUp: index + 7,
      Home: 0,
      End: last,
    };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    pointAt(target);
  }

  function onPointer({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    pointAt(Math.floor(((clientX - left) / width) * days.length));
  }

  return (
    <div className="grid grid-cols-[2rem_minmax(0,1fr)] gap-x-2.5 text-xs text-muted-foreground tabular-nums">
      <div aria-hidden className="col-span-2 mb-4 flex h-5 items-center gap-3">
        {pointed === undefined ? caption : <span className="text-foreground">{reading}</span>}
      </div>
      <div aria-hidden className="-my-2 flex flex-col items-end justify-between whitespace-nowrap">
        {ticks.map((tick, place) => (
          <span key={place}>{emptyNote ? "" : tick}</span>
        ))}
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={index}
        aria-valuetext={reading}
        onKeyDown={onKeyDown}
        onFocus={() => setPointed((held) => held ?? last)}
        onBlur={() => setPointed(undefined)}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerLeave={({ pointerType }) => {
          // A finger leaves as it lifts, just when the reading can be seen.
          if (pointerType === "mouse") setPointed(undefined);
        }}
        className="relative h-28 touch-pan-y rounded-xs outline-offset-4"
      >
        <svg
          aria-hidden
          viewBox={`0 0 ${days.length} ${HEIGHT}`}
          preserveAspectRatio="none"
          className="size-full overflow-visible **:[vector-effect:non-scaling-stroke]"
        >
          {pointed !== undefined && (
            <rect x={index} width={1} height={HEIGHT} className="fill-foreground/8" />
          )}
          {(emptyNote ? [HEIGHT] : [0, HEIGHT / 2, HEIGHT]).map((y) => (
            <path key={y} d={`M0 ${y}H${days.length}`} className="stroke-border" />
          ))}
          {children}
        </svg>
        {emptyNote && <p className="absolute inset-0 grid place-items-center">{emptyNote}</p>}
      </div>
      <div aria-hidden className="col-start-2 mt-2 flex justify-between">
        <span>{formatDay(days[0]!.date)}</span>
        <span>Today</span>
      </div>
    </div>
  );
}
