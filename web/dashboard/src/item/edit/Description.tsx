import type { Item } from "@loopback/api";
import { Pencil } from "lucide-react";
import { useRef } from "react";
import { useCommands } from "../../commands/useCommands.ts";
import { Markdown } from "../../markdown/Markdown.tsx";
import { Button } from "../../ui/Button.tsx";
import { Section } from "../sections/Section.tsx";
import { FieldForm } from "./FieldForm.tsx";
import { useFieldEdit } from "./useFieldEdit.ts";

const EDIT = "Edit the description";

export function Description({ item }: { item: Item }) {
  const opener = useRef<HTMLButtonElement>(null);
  const edit = useFieldEdit(item, "body", opener);
  useCommands([
    {
      id: "item.body",
      title: EDIT,
      group: "Item",
      keys: ["shift+e"],
      enabled: edit.isAllowed,
      run: edit.open,
    },
  ]);
  return (
    <Section
      title="Description"
      action={
        edit.isAllowed && (
          <Button
            ref={opener}
            variant="quiet"
            aria-label={EDIT}
            title={`${EDIT} (Shift+E)`}
            onClick={edit.open}
          >
            <Pencil />
          </Button>
        )
      }
    >
      {edit.isOpen ? (
        <FieldForm field="body" edit={edit} />
      ) : item.body ? (
        <Markdown text={item.body} className="text-base" />
      ) : (
        <p className="text-muted-foreground">None yet.</p>
      )}
    </Section>
  );
}
