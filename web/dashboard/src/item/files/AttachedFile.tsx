import type { Attachment } from "@loopback/api";
import { File, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { useMay } from "../../hub/access.ts";
import { blobUrl } from "../../hub/request.ts";
import { useRemoveAttachment } from "../../hub/writes.ts";
import { formatBytes } from "../../text/format.ts";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { onEscape } from "../../ui/keyEvents.ts";

/** SVG is left out on purpose: it is a document, and can hold a script. */
const RASTER_IMAGE = /^image\/(png|jpeg|gif|webp|avif)$/;

interface Props {
  itemId: string;
  attachment: Attachment;
  onRemoved: () => void;
}

export function AttachedFile({ itemId, attachment, onRemoved }: Props) {
  const { id, name, mime, size, intent, target_path: target } = attachment;
  const [isBroken, setBroken] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const bin = useRef<HTMLButtonElement>(null);
  const removal = useRemoveAttachment(itemId, id, onRemoved);
  const href = blobUrl(itemId, id);
  const mayWrite = useMay("write");

  function keep() {
    setAsking(false);
    bin.current?.focus();
  }

  return (
    <li className="p-1.5">
      <div className="flex items-center gap-1">
        <a
          href={href}
          target="_blank"
          className="flex flex-1 items-center gap-3 rounded-md p-1 hover:bg-accent"
        >
          <span className="grid h-10 w-16 shrink-0 place-items-center overflow-hidden rounded border bg-muted text-muted-foreground">
            {RASTER_IMAGE.test(mime) && !isBroken ? (
              <img
                src={href}
                alt=""
                loading="lazy"
                onError={() => setBroken(true)}
                className="h-10 w-16 object-cover"
              />
            ) : (
              <File />
            )}
          </span>
          <span>
            <bdi className="block font-medium">{name}</bdi>
            <span className="block text-xs text-muted-foreground">
              {formatBytes(size)} · {intent}
              {target && ` for ${target}`}
            </span>
          </span>
        </a>
        {mayWrite && (
          <Button
            ref={bin}
            variant="quiet"
            aria-label={`Remove ${name}`}
            aria-expanded={isAsking}
            onClick={() => setAsking(!isAsking)}
          >
            <Trash2 />
          </Button>
        )}
      </div>
      {isAsking && (
        <div onKeyDown={(event) => onEscape(keep)(event)} className="space-y-2 p-1">
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p className="mr-auto text-muted-foreground">This cannot be undone.</p>
            <Button autoFocus onClick={keep}>
              Keep
            </Button>
            <Button
              disabled={removal.isPending}
              onClick={() => removal.mutate()}
              className="text-destructive"
            >
              Remove
            </Button>
          </div>
          <Failure what="Not removed." error={removal.error} />
        </div>
      )}
    </li>
  );
}
