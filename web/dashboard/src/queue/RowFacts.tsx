// What a row tells beside its title. With a mouse, a press on a fact filters by it.
import type { Row } from "@loopback/api";
import { progressInWords } from "@loopback/api/progress";
import { clsx } from "clsx";
import { Bot, Inbox, Repeat, TimerOff } from "lucide-react";
import type { ReactNode } from "react";
import { timesInWords } from "../text/format.ts";
import { Age } from "../ui/Age.tsx";
import { SeverityMark } from "../workflow/SeverityMark.tsx";
import { StatusIcon } from "../workflow/StatusIcon.tsx";
import { useHasLapsed } from "../workflow/useHasLapsed.ts";
import { TYPE_LABELS, awaitsAcceptance, statusInWords } from "../workflow/vocabulary.ts";
import { CHIP, ChangeChip } from "./ChangeChip.tsx";
import type { Filters } from "./filters.ts";
import { changeFilters } from "./useFilters.ts";

interface Props {
  row: Row;
  /** A finger would hit a fact when it meant the row. */
  isTouch: boolean;
}

export function FactsUnderTitle(props: Props & { inAwaitingView: boolean }) {
  const { row, isTouch, inAwaitingView } = props;
  const { status, type, project, route, assignee_agent: assignee, occurrences = 1 } = row;
  const hasLapsed = useHasLapsed(row);
  const progress = hasLapsed ? undefined : row.progress;
  const fact = (filter: Filters, className: string, content: ReactNode) => (
    <Fact filter={filter} isTouch={isTouch} className={className}>
      {content}
    </Fact>
  );
  const lead = "flex max-w-full shrink-0 items-center gap-1.5";
  return (
    // A fact that does not fit wraps out of sight, which reads better than a row of stumps.
    <p className="flex h-5 flex-wrap gap-x-3 overflow-clip whitespace-nowrap">
      {awaitsAcceptance(row)
        ? fact(
            { awaiting: true, status: undefined },
            clsx(lead, !inAwaitingView && "text-foreground"),
            <>
              <Inbox className="mx-px text-ring" />
              <span className="max-w-40 truncate @xl:max-w-72">
                {inAwaitingView ? (row.origin ?? "Unknown origin") : "Awaiting acceptance"}
              </span>
            </>,
          )
        : fact(
            { status },
            lead,
            <>
              <StatusIcon status={status} verifiedBy={row.verified_by} />
              {progress ? (
                <span className="truncate tabular-nums">
                  <span className="sr-only">{statusInWords(row)}: </span>
                  {progressInWords(progress)}
                </span>
              ) : (
                statusInWords(row)
              )}
            </>,
          )}
      {hasLapsed && (
        <span title="Any agent may take it over" className={clsx(lead, "text-p1")}>
          <TimerOff />
          Claim lapsed
        </span>
      )}
      {occurrences > 1 && row.last_seen_at && (
        <span className={clsx(lead, "tabular-nums")}>
          <Repeat />
          {timesInWords(occurrences)}
          <span className="@max-md:hidden">
            · last seen <Age time={row.last_seen_at} phrase />
          </span>
        </span>
      )}
      {assignee && fact({ assignee }, "truncate @3xl:hidden", <bdi>{assignee}</bdi>)}
      {fact({ type }, "shrink-0 @max-md:hidden", TYPE_LABELS[type])}
      {fact({ project }, "max-w-48 truncate", <bdi>{project}</bdi>)}
      {route && fact({ route }, "max-w-fit flex-[1_1_5rem] truncate", <bdi>{route}</bdi>)}
    </p>
  );
}

export function FactsAtEnd({ row, isTouch }: Props) {
  const { assignee_agent: assignee, severity } = row;
  return (
    <>
      <div className="hidden shrink-0 gap-1.5 @3xl:not-empty:flex">
        <ChangeChip links={row.links} isLink={!isTouch} />
        {assignee && (
          <Fact filter={{ assignee }} isTouch={isTouch} className={CHIP}>
            <Bot />
            <bdi className="truncate">{assignee}</bdi>
          </Fact>
        )}
      </div>
      <div className="flex shrink-0 flex-col items-end gap-x-2 @xl:flex-row @xl:items-center">
        <Fact filter={{ severity }} isTouch={isTouch} className="flex h-5 items-center">
          <SeverityMark severity={severity} />
        </Fact>
        <Age time={row.created_at} className="w-8 text-right whitespace-nowrap tabular-nums" />
      </div>
    </>
  );
}

interface FactProps {
  filter: Filters;
  isTouch: boolean;
  className: string;
  children: ReactNode;
}

/** Tab passes over it: the keyboard has the Filter menu. */
function Fact({ filter, isTouch, className, children }: FactProps) {
  if (isTouch) return <span className={className}>{children}</span>;
  return (
    <button
      type="button"
      tabIndex={-1}
      title="Show only these"
      onClick={() => changeFilters(filter)}
      className={clsx("relative cursor-pointer outline-none hover:text-foreground", className)}
    >
      {children}
    </button>
  );
}
