import { Paperclip, RotateCw, X } from "lucide-react";
import { type MouseEvent, useRef } from "react";
import { Button } from "../../ui/Button.tsx";
import { FileChooser } from "../../ui/FileChooser.tsx";
import { useIncomingFiles } from "../../ui/useIncomingFiles.ts";
import { useInbox } from "../context.ts";
import { Trouble } from "../Notice.tsx";
import { FileChip, FileChips } from "./FileChip.tsx";
import type { Chip, Uploads } from "./useUploads.ts";

/** The files of an answer that is being written. It takes those that are dropped or pasted. */
export function Attachments({ uploads }: { uploads: Uploads }) {
  const { texts } = useInbox();
  const isOver = useIncomingFiles(uploads.add);
  const failure = uploads.chips.filter((chip) => "file" in chip).find(({ error }) => error)?.error;
  return (
    <>
      {isOver && (
        <p className="pointer-events-none absolute inset-0 z-10 m-0 grid place-items-center rounded-lg border-2 border-dashed border-ring bg-background/90 text-base font-medium">
          {texts.dropHere}
        </p>
      )}
      {uploads.chips.length > 0 && (
        <FileChips>
          {uploads.chips.map((chip) => (
            <DraftChip key={chip.key} chip={chip} uploads={uploads} />
          ))}
        </FileChips>
      )}
      {uploads.refusals.map((refusal, index) => (
        <Trouble key={index} what={refusal} />
      ))}
      {failure && <Trouble what={texts.notUploaded} error={failure} />}
    </>
  );
}

function DraftChip({ chip, uploads }: { chip: Chip; uploads: Uploads }) {
  const { texts } = useInbox();
  const file = "file" in chip ? chip.file : chip.stored;
  const failed = "file" in chip && chip.error ? chip : undefined;
  const status = chip.stored ? undefined : failed ? texts.notUploaded : texts.uploading;
  // The button goes with its chip, and the focus would go with it.
  const andReturn = (action: () => unknown) => (event: MouseEvent) => {
    event.currentTarget.closest("form")?.querySelector("textarea")?.focus();
    action();
  };
  return (
    <FileChip file={file} status={status}>
      {failed && (
        <Button
          variant="quiet"
          aria-label={texts.retry(file.name)}
          onClick={andReturn(() => uploads.retry(failed))}
        >
          <RotateCw />
        </Button>
      )}
      <Button
        variant="quiet"
        aria-label={texts.remove(file.name)}
        onClick={andReturn(() => uploads.remove(chip))}
      >
        <X />
      </Button>
    </FileChip>
  );
}

export function AttachButton({ onFiles }: { onFiles: (files: File[]) => void }) {
  const { texts } = useInbox();
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button variant="quiet" className="mr-auto" onClick={() => chooser.current?.click()}>
        <Paperclip />
        <span className="@max-lg:sr-only">{texts.attach}</span>
      </Button>
      <FileChooser ref={chooser} onFiles={onFiles} />
    </>
  );
}
