import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { Link } from "wouter";
import { itemQuery } from "../hub/queries.ts";
import { HubError } from "../hub/request.ts";
import { lastQueueUrl } from "../queue/lastQueueUrl.ts";
import { PageHeader } from "../shell/PageHeader.tsx";
import { useTitle } from "../shell/useTitle.ts";
import { LoadFailure } from "../ui/LoadFailure.tsx";
import { Loading } from "../ui/Loading.tsx";
import { Placeholder } from "../ui/Placeholder.tsx";
import { CopyForAgent } from "./CopyForAgent.tsx";
import { Neighbours } from "./Neighbours.tsx";
import { Story } from "./Story.tsx";

export function ItemPage({ id }: { id: string }) {
  const { data: item, error, refetch } = useQuery(itemQuery(id));
  useTitle(item?.title ?? id);

  return (
    <>
      <PageHeader queueUrl={lastQueueUrl()}>
        <span className="truncate font-mono text-xs text-muted-foreground select-all">{id}</span>
        <div className="ml-auto flex items-center gap-1">
          {item && <CopyForAgent id={id} />}
          <Neighbours id={id} />
        </div>
      </PageHeader>
      {/* An item that has loaded stays on screen, drafts and all, even if a refresh fails. */}
      {item ? <Story item={item} /> : <NoItem id={id} error={error} onRetry={refetch} />}
    </>
  );
}

function NoItem({
  id,
  error,
  onRetry,
}: {
  id: string;
  error: Error | null;
  onRetry: () => unknown;
}) {
  if (!error) return <Loading />;
  const isUnknown = error instanceof HubError && error.status === 404;
  return (
    <>
      <h1 className="sr-only">Item {id}</h1>
      {isUnknown ? (
        <Placeholder
          icon={SearchX}
          title="No such item"
          detail={`This hub has no item ${id}. The link may be cut short, or belong to another store.`}
        >
          <Link href="/queue" className="flex control-height items-center text-link">
            Back to the queue
          </Link>
        </Placeholder>
      ) : (
        <LoadFailure title="The item did not load" error={error} onRetry={onRetry} />
      )}
    </>
  );
}
