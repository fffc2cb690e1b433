import { progressInWords } from "@loopback/api/progress";
import { Bot } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { itemUrl } from "../item/url.ts";
import { Age } from "../ui/Age.tsx";
import { Button } from "../ui/Button.tsx";
import { SeverityMark } from "../workflow/SeverityMark.tsx";
import { StatusIcon } from "../workflow/StatusIcon.tsx";
import type { Holder } from "./query.ts";

const FIRST_SHOWN = 8;

/** Who holds what now. Lapsed claims lead, since they are the ones that need somebody. */
export function Holders({ holders }: { holders: Holder[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const lapsed = holders.filter((holder) => holder.lapsed);
  const ordered = [...lapsed, ...holders.filter((holder) => !holder.lapsed)];
  return (
    <section aria-labelledby="holders">
      <div className="mb-3 flex items-baseline gap-2">
        <h2 id="holders" className="text-base font-medium">
          Who holds what
        </h2>
        {holders.length > 0 && (
          <p className="text-muted-foreground">
            {holders.length} claimed{lapsed.length > 0 && `, ${lapsed.length} lapsed`}
          </p>
        )}
      </div>
      {holders.length === 0 ? (
        <p className="lb-card px-4 py-6 text-center text-muted-foreground">
          Nobody holds an item now. One shows here as soon as an agent claims it.
        </p>
      ) : (
        <ul className="lb-card divide-y overflow-hidden">
          {ordered.slice(0, showsAll ? undefined : FIRST_SHOWN).map((holder) => (
            <Claim key={holder.id} holder={holder} />
          ))}
        </ul>
      )}
      {holders.length > FIRST_SHOWN && (
        <Button variant="quiet" className="mt-1" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${holders.length}`}
        </Button>
      )}
    </section>
  );
}

function Claim({ holder }: { holder: Holder }) {
  const { id, title, project, severity, agent, since, lapsed } = holder;
  const progress = lapsed ? undefined : holder.progress;
  return (
    <li>
      <Link
        href={itemUrl(id)}
        className="grid min-h-11 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 px-4 py-2.5 -outline-offset-2 hover:bg-accent md:grid-cols-[11.5rem_minmax(0,1fr)_auto]"
      >
        <span className="flex items-center gap-2 font-medium">
          <Bot className="text-muted-foreground" />
          <span className="truncate">{agent}</span>
        </span>{" "}
        <span className="flex items-center gap-2 max-md:order-1 max-md:col-span-2">
          <SeverityMark severity={severity} /> <bdi className="truncate">{title}</bdi>{" "}
          <span className="max-w-28 shrink-0 truncate text-xs text-muted-foreground">
            {project}
          </span>
        </span>{" "}
        <span className="flex items-center gap-2 text-xs text-muted-foreground tabular-nums">
          {lapsed && (
            <span
              data-status="open"
              title="Its lease ran out, so another agent may claim it."
              className="lb-badge"
            >
              Lapsed
            </span>
          )}{" "}
          <span>
            claimed <Age phrase time={since} />
          </span>
        </span>{" "}
        {progress && (
          <span className="order-2 col-span-2 flex items-center gap-1.5 text-xs text-muted-foreground tabular-nums md:col-start-2">
            <StatusIcon status="in_progress" />
            {progressInWords(progress)}
          </span>
        )}
      </Link>
    </li>
  );
}
