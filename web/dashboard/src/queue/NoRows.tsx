import { Inbox, Layers, SearchX } from "lucide-react";
import { Link } from "wouter";
import { Placeholder } from "../ui/Placeholder.tsx";
import { isNarrowed, queueUrl } from "./filters.ts";
import { useAwaitingCount } from "./useAwaitingCount.ts";
import { useFilters } from "./useFilters.ts";

/** Says why a page has no rows. `total` counts the matches on all pages. */
export function NoRows({ total }: { total: number }) {
  const [filters] = useFilters();
  const { awaiting, project } = filters;
  const isAnythingWaiting = useAwaitingCount(project) > 0;

  if (total > 0) {
    return (
      <Placeholder icon={Layers} title="Nothing on this page" detail="The list ends before it.">
        <Link href={queueUrl({ ...filters, page: 1 })} className="text-link">
          Go to the first page
        </Link>
      </Placeholder>
    );
  }
  if (isNarrowed(filters)) {
    return (
      <Placeholder icon={SearchX} title="Nothing matches" detail="Try fewer words or filters.">
        <Link href={queueUrl({ awaiting, project })} className="text-link">
          Clear the filters
        </Link>
      </Placeholder>
    );
  }
  if (!awaiting || isAnythingWaiting) return null;
  return (
    <Placeholder icon={Inbox} title="Nothing is waiting" detail="No report needs your decision.">
      <Link href={queueUrl({ project })} className="text-link">
        Back to the queue
      </Link>
    </Placeholder>
  );
}
