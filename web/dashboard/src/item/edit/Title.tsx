import type { Item } from "@loopback/api";
import { clsx } from "clsx";
import { Pencil } from "lucide-react";
import { useRef } from "react";
import { useCommands } from "../../commands/useCommands.ts";
import { Button } from "../../ui/Button.tsx";
import { FieldForm } from "./FieldForm.tsx";
import { useFieldEdit } from "./useFieldEdit.ts";

export function Title({ item }: { item: Item }) {
  const opener = useRef<HTMLButtonElement>(null);
  const edit = useFieldEdit(item, "title", opener);
  useCommands([
    {
      id: "item.title",
      title: "Edit the title",
      group: "Item",
      keys: ["e"],
      enabled: edit.isAllowed,
      run: edit.open,
    },
  ]);
  return (
    <>
      <div className={clsx(edit.isOpen ? "sr-only" : "flex items-start justify-between gap-2")}>
        <h1
          dir="auto"
          // A drag selects the words, and a click edits them.
          onClick={() => getSelection()?.isCollapsed && edit.open()}
          className="cursor-text text-xl font-semibold tracking-tight md:text-2xl"
        >
          {item.title}
        </h1>
        {edit.isAllowed && (
          <Button
            ref={opener}
            variant="quiet"
            aria-label="Edit the title"
            title="Edit the title (E)"
            tabIndex={edit.isOpen ? -1 : 0}
            onClick={edit.open}
            className="-mr-2 touch:-my-2"
          >
            <Pencil />
          </Button>
        )}
      </div>
      {edit.isOpen && <FieldForm field="title" edit={edit} />}
    </>
  );
}
