import { type SubmitEvent, useState } from "react";
import { Button } from "../../ui/Button.tsx";
import { Failure } from "../../ui/Failure.tsx";
import { onEscape } from "../../ui/keyEvents.ts";
import { Select } from "../../ui/Select.tsx";
import { EDITORS, type Editor, isAbsolute } from "./editors.ts";
import type { EditorChoice } from "./useEditorChoice.ts";

interface Props {
  choice: EditorChoice;
  /** A relative path in the report, if it has one. Then the folder is needed. */
  example?: string;
  onClose: () => void;
}

export function EditorForm({ choice, example, onClose }: Props) {
  const [editor, setEditor] = useState(choice.editor ?? "vscode");
  const [folder, setFolder] = useState(choice.folder);
  const [error, setError] = useState<Error | null>(null);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (example && !isAbsolute(folder.trim())) {
      return setError(new Error("Give the whole path, from / or from a drive such as C:\\."));
    }
    choice.save(editor, folder.trim());
    onClose();
  }

  return (
    <form
      aria-label="Open in your editor"
      onSubmit={submit}
      onKeyDown={onEscape(onClose)}
      className="space-y-2.5 panel p-3.5"
    >
      <p className="text-muted-foreground">
        {example && (
          <>
            Which folder of <bdi>{choice.project}</bdi> holds{" "}
            <code className="text-xs">{example}</code>?{" "}
          </>
        )}
        This browser keeps your choice.
      </p>
      <div className="flex flex-wrap gap-2">
        {example && (
          <input
            aria-label="Project folder"
            placeholder="/home/you/code/app"
            autoFocus
            spellCheck={false}
            autoCapitalize="none"
            value={folder}
            onChange={(event) => setFolder(event.target.value)}
            className="field control-height flex-1 basis-56 font-mono"
          />
        )}
        <Select<Editor>
          label="Editor"
          className="flex-1 basis-28 sm:max-w-44"
          options={EDITORS}
          value={editor}
          onChange={setEditor}
        />
        <Button type="submit" variant="primary" autoFocus={!example}>
          Save
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
      <Failure what="That folder will not do." error={error} />
    </form>
  );
}
