import type { Item } from "@loopback/api";
import { clsx } from "clsx";
import {
  Activity,
  Compass,
  CornerDownLeft,
  Footprints,
  Keyboard,
  ListChecks,
  type LucideIcon,
  MousePointerClick,
  TextCursorInput,
  Upload,
} from "lucide-react";
import { useMemo } from "react";
import { formatClock } from "../../text/format.ts";
import { Fold } from "../../ui/Fold.tsx";
import { Prose } from "../../ui/Prose.tsx";
import type { Captured } from "../captured.ts";
import { Section } from "../sections/Section.tsx";
import { Effects } from "./Effects.tsx";
import { type Moment, momentsOf, stepsInOtherWords, wentWrong } from "./moments.ts";

const ICONS: Record<Moment["kind"], LucideIcon> = {
  navigate: Compass,
  click: MousePointerClick,
  fill: TextCursorInput,
  select: ListChecks,
  key: Keyboard,
  submit: CornerDownLeft,
  upload: Upload,
  written: Footprints,
  rest: Activity,
};

const ALWAYS_SHOWN = 8;
const FEWEST_FOLDED = 3;

export function Timeline({ item, captured }: { item: Item; captured: Captured }) {
  const moments = useMemo(() => momentsOf(item, captured), [item, captured]);
  if (moments.length === 0) return null;
  const written = stepsInOtherWords(item, captured);
  const folded = countFolded(moments);
  return (
    <Section title="Timeline">
      {folded > 0 && (
        <Fold summary={`${folded} earlier steps`}>
          <Moments moments={moments.slice(0, folded)} />
        </Fold>
      )}
      <Moments moments={moments.slice(folded)} />
      {written.length > 0 && (
        <Fold summary="The steps as they were written">
          <ol className="list-decimal space-y-1 pl-6 marker:text-muted-foreground">
            {written.map((step, index) => (
              <li key={index}>
                <Prose text={step} />
              </li>
            ))}
          </ol>
        </Fold>
      )}
    </Section>
  );
}

/** A long lead-up is folded, as far as the first thing that went wrong or that someone wrote. */
function countFolded(moments: Moment[]): number {
  const telling = moments.findIndex((moment) => wentWrong(moment) || moment.kind === "written");
  const count = Math.min(telling < 0 ? Infinity : telling, moments.length - ALWAYS_SHOWN);
  return count < FEWEST_FOLDED ? 0 : count;
}

function Moments({ moments }: { moments: Moment[] }) {
  return (
    <ol>
      {moments.map((moment, index) => {
        const Icon = ICONS[moment.kind];
        return (
          <li key={index} className="group flex gap-3">
            <div aria-hidden className="flex flex-col items-center">
              <span
                className={clsx(
                  "grid size-6 place-items-center rounded-full border",
                  wentWrong(moment)
                    ? "border-destructive/40 bg-destructive/10 text-destructive"
                    : "bg-card text-muted-foreground",
                )}
              >
                <Icon />
              </span>
              <span className="w-px flex-1 bg-border group-last:hidden" />
            </div>
            <div className="min-w-0 flex-1 pt-0.5 pb-3 group-last:pb-0">
              <div className="flex items-baseline justify-between gap-3">
                <Prose
                  text={moment.text}
                  className={clsx(moment.kind === "rest" && "text-muted-foreground")}
                />
                {moment.at && (
                  <span className="max-w-1/3 shrink-0 text-xs text-muted-foreground tabular-nums">
                    {formatClock(moment.at)}
                  </span>
                )}
              </div>
              <Effects moment={moment} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}
