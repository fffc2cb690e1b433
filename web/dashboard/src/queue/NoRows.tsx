import { CheckCheck, Inbox, SearchX } from "lucide-react";
import { Link } from "wouter";
import { Placeholder } from "../ui/Placeholder.tsx";
import { isNarrowed, queueUrl } from "./filters.ts";
import { useAwaitingCount } from "./useAwaitingCount.ts";
import { useFilters } from "./useFilters.ts";

const WAY_ON = "flex control-height items-center text-link";

/** Says why the list has no rows. */
export function NoRows() {
  const [filters] = useFilters();
  const { awaiting, all, project } = filters;
  const isAnythingWaiting = useAwaitingCount(project) > 0;

  if (isNarrowed(filters)) {
    return (
      <Placeholder icon={SearchX} title="Nothing matches" detail="Try fewer words or filters.">
        <Link href={queueUrl({ awaiting, all, project })} className={WAY_ON}>
          Clear the filters
        </Link>
      </Placeholder>
    );
  }
  if (awaiting) {
    if (isAnythingWaiting) return null;
    return (
      <Placeholder icon={Inbox} title="Nothing is waiting" detail="No report needs your decision.">
        <Link href={queueUrl({ project })} className={WAY_ON}>
          Back to the queue
        </Link>
      </Placeholder>
    );
  }
  return (
    <Placeholder icon={CheckCheck} title="All clear" detail="Nothing in the queue needs work.">
      <Link href={queueUrl({ project, awaiting: isAnythingWaiting, all: true })} className={WAY_ON}>
        {isAnythingWaiting ? "See what awaits acceptance" : "See finished items"}
      </Link>
    </Placeholder>
  );
}
