import type { Item } from "@loopback/api";
import { Paperclip } from "lucide-react";
import { useRef, useState } from "react";
import { useCommands } from "../../commands/useCommands.ts";
import { useMay } from "../../hub/access.ts";
import { Button } from "../../ui/Button.tsx";
import { FileChooser } from "../../ui/FileChooser.tsx";
import { useIncomingFiles } from "../../ui/useIncomingFiles.ts";
import { filesBesidesProofs } from "../proof/evidence.ts";
import { Section } from "../sections/Section.tsx";
import { AttachedFile } from "./AttachedFile.tsx";
import { NewFile } from "./NewFile.tsx";

export function Attachments({ item }: { item: Item }) {
  const [waiting, setWaiting] = useState<{ key: number; file: File }[]>([]);
  const nextKey = useRef(0);
  const chooser = useRef<HTMLInputElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const mayWrite = useMay("write");
  const isOver = useIncomingFiles(add) && mayWrite;
  const attached = filesBesidesProofs(item);
  const choose = () => chooser.current?.click();

  useCommands([
    {
      id: "item.attach",
      title: "Add files",
      group: "Item",
      keys: ["u"],
      enabled: mayWrite,
      run: choose,
    },
  ]);

  function add(files: File[]) {
    if (!mayWrite) return;
    const added = files.map((file) => ({ key: nextKey.current++, file }));
    setWaiting((earlier) => [...earlier, ...added]);
  }

  /** The focused button is about to vanish. A reader who is typing elsewhere is left alone. */
  function keepPlace() {
    if (!document.activeElement?.matches("textarea")) addButton.current?.focus();
  }

  if (!mayWrite && attached.length === 0) return null;
  return (
    <Section
      title="Attachments"
      action={
        mayWrite && (
          <Button ref={addButton} variant="quiet" onClick={choose}>
            <Paperclip />
            Add files
          </Button>
        )
      }
    >
      <FileChooser ref={chooser} onFiles={add} />
      {attached.length > 0 && (
        <ul className="divide-y panel">
          {attached.map((attachment) => (
            <AttachedFile
              key={attachment.id}
              itemId={item.id}
              attachment={attachment}
              onRemoved={keepPlace}
            />
          ))}
        </ul>
      )}
      {waiting.map(({ key, file }) => (
        <NewFile
          key={key}
          itemId={item.id}
          file={file}
          onDone={() => {
            setWaiting((all) => all.filter((other) => other.key !== key));
            keepPlace();
          }}
        />
      ))}
      {mayWrite && (
        <p className="text-xs text-muted-foreground">
          Drop or paste files anywhere on this page, up to 10 MB each.
        </p>
      )}
      {isOver && (
        <div className="pointer-events-none fixed inset-3 z-40 grid place-items-center rounded-lg border-2 border-dashed border-ring bg-background/85 text-base font-medium">
          Drop to attach to this item
        </div>
      )}
    </Section>
  );
}
