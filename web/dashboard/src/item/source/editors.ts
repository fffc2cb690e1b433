// Links that open a file in an editor. The scheme comes from this list, and never from a report.
import type { SourceLocation } from "../../../../widget/src/source/location.ts";

/** Each key is the editor's URL scheme. */
export const EDITORS = {
  vscode: "VS Code",
  "vscode-insiders": "VS Code Insiders",
  cursor: "Cursor",
  windsurf: "Windsurf",
  zed: "Zed",
  webstorm: "WebStorm",
  idea: "IntelliJ IDEA",
  pycharm: "PyCharm",
};

export type Editor = keyof typeof EDITORS;

const JETBRAINS: Editor[] = ["webstorm", "idea", "pycharm"];

export function isAbsolute(path: string): boolean {
  return /^([a-z]:)?[\\/]/i.test(path);
}

/** Not a URL, and not a network share, to which Windows would send the reader's credentials. */
export function isLocalFile(file: string): boolean {
  return file !== "" && !/^[\\/][\\/?]|^[a-z][\w+.-]+:|[\p{Cc}\p{Cs}]/iu.test(file);
}

/** There is none for a relative path until the project's folder is known. */
export function editorUrl(
  editor: Editor,
  folder: string,
  { file, line }: SourceLocation,
): string | undefined {
  if (!isLocalFile(file) || !(isAbsolute(file) || isAbsolute(folder))) return undefined;
  const parts: string[] = [];
  for (const part of (isAbsolute(file) ? file : `${folder}/${file}`).split(/[\\/]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  const path = parts.map(encodeURIComponent).join("/");
  const hasDrive = /^[a-z]%3A\//i.test(path);
  const spelled = hasDrive ? path.replace("%3A", ":") : path;
  const row = line && Number.isSafeInteger(line) && line > 0 ? line : 1;
  return JETBRAINS.includes(editor)
    ? `${editor}://open?file=${hasDrive ? "" : "/"}${spelled}&line=${row}`
    : `${editor}://file/${spelled}:${row}`;
}
