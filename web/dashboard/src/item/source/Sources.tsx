import { Settings2 } from "lucide-react";
import { useRef, useState } from "react";
import type { SourceLocation } from "../../../../widget/src/source/location.ts";
import { useCommands } from "../../commands/useCommands.ts";
import { Button } from "../../ui/Button.tsx";
import { Section } from "../sections/Section.tsx";
import { EditorForm } from "./EditorForm.tsx";
import { EDITORS, isAbsolute, isLocalFile } from "./editors.ts";
import { SourceRow } from "./SourceRow.tsx";
import { useEditorChoice } from "./useEditorChoice.ts";

/** Where the picked element is written, from its own tag outward. */
export function Sources({ project, places }: { project: string; places: SourceLocation[] }) {
  const choice = useEditorChoice(project);
  const [isAsking, setAsking] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const settings = useRef<HTMLButtonElement>(null);

  useCommands([
    {
      id: "item.source",
      title: "Open the source in the editor",
      group: "Item",
      keys: ["o"],
      run: () => list.current?.querySelector<HTMLElement>("a, button")?.click(),
    },
  ]);

  function close() {
    setAsking(false);
    settings.current?.focus();
  }

  return (
    <Section
      title="Source"
      action={
        <Button
          ref={settings}
          variant="quiet"
          aria-expanded={isAsking}
          onClick={() => setAsking(!isAsking)}
        >
          <Settings2 />
          {choice.editor ? `Opens in ${EDITORS[choice.editor]}` : "Choose an editor"}
        </Button>
      }
    >
      <ul ref={list} className="divide-y overflow-hidden panel">
        {places.map((place, index) => (
          <li key={index}>
            <SourceRow
              place={place}
              name={place.component}
              choice={choice}
              onAsk={() => setAsking(true)}
            />
          </li>
        ))}
      </ul>
      {isAsking && (
        <EditorForm
          choice={choice}
          example={places.find(({ file }) => isLocalFile(file) && !isAbsolute(file))?.file}
          onClose={close}
        />
      )}
    </Section>
  );
}
