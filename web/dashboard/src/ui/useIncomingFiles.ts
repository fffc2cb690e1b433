import { useEffect, useEffectEvent, useState } from "react";

/** Takes files that are dropped or pasted anywhere on the page. Says whether some are held over it. */
export function useIncomingFiles(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  const take = useEffectEvent(onFiles);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const isOurs = (data: DataTransfer | null): data is DataTransfer =>
      !!data?.types.includes("Files") && !document.querySelector("dialog[open]");

    function over(event: DragEvent) {
      if (!isOurs(event.dataTransfer)) return;
      event.preventDefault();
      setOver(true);
    }

    function drop(event: DragEvent) {
      setOver(false);
      if (!isOurs(event.dataTransfer)) return;
      event.preventDefault();
      take([...event.dataTransfer.files]);
    }

    function paste(event: ClipboardEvent) {
      if (!isOurs(event.clipboardData)) return;
      // A spreadsheet copies its cells as text and as a picture, and a field wants the text.
      const isTyping = document.activeElement?.matches("input, textarea");
      if (isTyping && event.clipboardData.types.includes("text/plain")) return;
      event.preventDefault();
      take([...event.clipboardData.files]);
    }

    addEventListener("dragover", over, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget ?? setOver(false), { signal });
    addEventListener("drop", drop, { signal });
    addEventListener("paste", paste, { signal });
    return () => listening.abort();
  }, []);

  return isOver;
}
