import { usePreference } from "../../ui/usePreference.ts";
import { valuesOf } from "../../workflow/vocabulary.ts";
import { type Editor, EDITORS } from "./editors.ts";

export type EditorChoice = ReturnType<typeof useEditorChoice>;

/** The editor that this browser opens files in, and where the project is on its machine. */
export function useEditorChoice(project: string) {
  const [chosen, setEditor] = usePreference("editor");
  const [folder, setFolder] = usePreference(`folder:${project}`);
  return {
    project,
    editor: valuesOf(EDITORS).find((scheme) => scheme === chosen),
    folder,
    save(editor: Editor, path: string) {
      setEditor(editor);
      setFolder(path);
    },
  };
}
