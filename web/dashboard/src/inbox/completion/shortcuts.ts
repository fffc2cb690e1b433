import { capsOf } from "../../commands/keys.ts";
import type { Texts } from "../texts/en.ts";

export interface Suggestion {
  text: string;
  detail?: string | null;
  /** What choosing it types, if not its text and a space. */
  inserts?: string;
}

/** What `?` lists. Choosing a sigil begins its completion. */
export function shortcuts({ shortcuts: words }: Texts, ctrlEnterSend: boolean): Suggestion[] {
  const sigil = (text: string, detail: string) => ({ text, detail, inserts: text });
  const key = (chord: string, detail: string) => ({
    text: capsOf(chord).join("+"),
    detail,
    inserts: "",
  });
  return [
    sigil("@", words.files),
    sigil("#", words.issues),
    sigil("/", words.commands),
    key(ctrlEnterSend ? "mod+Enter" : "Enter", words.send),
    key(ctrlEnterSend ? "Enter" : "shift+Enter", words.newLine),
    key("mod+v", words.paste),
    key("Escape", words.cancel),
  ];
}
