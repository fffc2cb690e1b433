import type { Row } from "@loopback/api";
import { useState } from "react";
import { TypeIcon } from "../workflow/TypeIcon.tsx";

export function Thumbnail({ row: { thumbnail_url: url, type } }: { row: Row }) {
  const [broken, setBroken] = useState<string>();
  return (
    <span className="grid h-10 w-11 shrink-0 place-items-center rounded-md border bg-muted @xl:w-16">
      {url && url !== broken ? (
        <img
          src={url}
          alt=""
          decoding="async"
          fetchPriority="low"
          onError={() => setBroken(url)}
          className="size-full min-h-0 rounded-[calc(var(--radius)-3px)] object-cover"
        />
      ) : (
        <TypeIcon type={type} className="size-4" />
      )}
    </span>
  );
}
