import { FileText } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { formatBytes } from "../../text/format.ts";
import type { AskFile } from "../ask.ts";
import { useInbox } from "../context.ts";

/** No SVG: opened from a `blob:` URL, it would be a document of this origin. */
const PICTURE = /^image\/(png|jpeg|gif|webp|avif|bmp)$/;

export function FileChips({ children }: { children: ReactNode }) {
  const { texts } = useInbox();
  return (
    <ul aria-label={texts.attachments} className="flex flex-wrap gap-2">
      {children}
    </ul>
  );
}

interface Props {
  file: File | AskFile;
  /** Stands in place of the size. */
  status?: string | undefined;
  children?: ReactNode;
}

export function FileChip({ file, status, children }: Props) {
  const [thumbnail, forget] = useThumbnail(file);
  return (
    <li className="flex max-w-72 items-center panel p-1">
      <span className="grid size-10 shrink-0 place-items-center overflow-hidden rounded-md bg-muted text-muted-foreground">
        {thumbnail ? (
          <img src={thumbnail} alt="" onError={forget} className="size-10 object-cover" />
        ) : (
          <FileText className="size-4" />
        )}
      </span>
      <span className="min-w-0 flex-1 px-2">
        <span title={file.name} className="block truncate font-medium">
          {file.name}
        </span>{" "}
        <span className="block text-xs text-muted-foreground">
          {status ?? formatBytes(file.size)}
        </span>
      </span>
      {children}
    </li>
  );
}

function useThumbnail(file: File | AskFile): [string | undefined, () => void] {
  const { host } = useInbox();
  const [url, setUrl] = useState<string>();
  const { type } = file;
  const source = file instanceof File ? file : file.url;
  useEffect(() => {
    if (!PICTURE.test(type)) return;
    let made: string | undefined;
    let isShown = true;
    const bytes = typeof source === "string" ? host.readFile(source) : Promise.resolve(source);
    bytes.then(
      (part) => isShown && setUrl((made = URL.createObjectURL(new Blob([part], { type })))),
      // The icon stays.
      () => undefined,
    );
    return () => {
      isShown = false;
      if (made) URL.revokeObjectURL(made);
    };
  }, [host, source, type]);
  return [url, () => setUrl(undefined)];
}
