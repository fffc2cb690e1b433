import { clsx } from "clsx";
import { ArrowUpRight, FileCode } from "lucide-react";
import type { SourceLocation } from "../../../../widget/src/source/location.ts";
import { editorUrl, isLocalFile } from "./editors.ts";
import type { EditorChoice } from "./useEditorChoice.ts";

const ROW = "flex min-h-9 w-full items-center gap-2.5 px-3.5 py-1.5 text-left touch:min-h-11";
const PRESSABLE = clsx(ROW, "cursor-pointer -outline-offset-2 hover:bg-accent");

interface Props {
  place: SourceLocation;
  /** The component or the function that holds the line. */
  name: string | undefined;
  choice: EditorChoice;
  /** Called on a press while the editor or the folder is not known. */
  onAsk: () => void;
}

/** A file and a line, which open in the reader's editor. */
export function SourceRow({ place, name, choice: { editor, folder }, onAsk }: Props) {
  const { file, line } = place;
  const href = editor && editorUrl(editor, folder, place);
  const opens = isLocalFile(file);
  const content = (
    <>
      <FileCode className="text-muted-foreground" />
      <span className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-3">
        <code className="text-xs/5">{line ? `${file}:${line}` : file}</code>{" "}
        <span className="text-xs text-muted-foreground">{name}</span>
      </span>
      {opens && <ArrowUpRight className="text-muted-foreground" />}
    </>
  );
  if (!opens) return <p className={ROW}>{content}</p>;
  return href ? (
    <a href={href} className={PRESSABLE}>
      {content}
    </a>
  ) : (
    <button type="button" onClick={onAsk} className={PRESSABLE}>
      {content}
    </button>
  );
}
