import type { Item } from "@loopback/api";
import { ArrowUpRight, CirclePlay } from "lucide-react";
import { webUrl } from "../../text/links.ts";
import { WebLink } from "../../ui/WebLink.tsx";

/** The session's replay and the event's own page. Each names its host, since a report chose it. */
export function TrackerLinks({ item, url }: { item: Item; url?: string }) {
  const replay = item.source === "posthog" ? webUrl(item.replay_url ?? "") : undefined;
  const page = webUrl(url ?? "");
  if (!replay && !page) return null;
  return (
    <p className="mt-3 flex flex-wrap gap-2">
      {replay && (
        <WebLink url={replay} className="lb-btn max-w-full">
          <CirclePlay />
          <span className="truncate">Watch the replay on {new URL(replay).host}</span>
        </WebLink>
      )}
      {page && (
        <WebLink url={page} className="lb-btn max-w-full">
          <ArrowUpRight />
          <span className="truncate">Open on {new URL(page).host}</span>
        </WebLink>
      )}
    </p>
  );
}
