import type { Item } from "@loopback/api";
import { useState } from "react";
import { blobUrl } from "../../hub/request.ts";
import { reportedScreenshot } from "../proof/evidence.ts";

/** What the reporter saw. Its frame has a fixed shape, so that nothing moves when it arrives. */
export function Screenshot({ item }: { item: Item }) {
  const [broken, setBroken] = useState<string>();
  const picture = reportedScreenshot(item);
  if (!picture || picture.id === broken) return null;
  const href = blobUrl(item.id, picture.id);
  return (
    <a href={href} target="_blank" className="block cursor-zoom-in overflow-hidden panel bg-muted">
      <img
        src={href}
        alt="The page as it was reported"
        onError={() => setBroken(picture.id)}
        className="aspect-8/5 w-full object-scale-down"
      />
    </a>
  );
}
