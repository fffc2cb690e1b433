// Every window hears of every question. They leave notes in one folder, by which all pick the same one.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

export interface WindowNote {
  /** Of its extension host. */
  pid: number;
  folders: string[];
  focusedAt: number;
}

/** The window with the nearest folder around the question's; among equals, the one last used. */
export function chooseWindow(notes: WindowNote[], folder?: string | null): WindowNote | undefined {
  const nearness = ({ folders }: WindowNote) =>
    Math.max(0, ...folders.map((root) => (folder && holds(root, folder) ? root.length : 0)));
  return notes.toSorted(
    (a, b) => nearness(b) - nearness(a) || b.focusedAt - a.focusedAt || a.pid - b.pid,
  )[0];
}

function holds(root: string, folder: string): boolean {
  const way = path.relative(root, folder);
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

export class Windows {
  private readonly file: string;
  private note: WindowNote = { pid: process.pid, folders: [], focusedAt: 0 };

  constructor(private readonly directory: string) {
    this.file = path.join(directory, `${process.pid}.json`);
  }

  /** Tells the others about this window. */
  describe(folders: string[], isFocused: boolean): void {
    this.note = { ...this.note, folders, focusedAt: isFocused ? Date.now() : this.note.focusedAt };
    mkdirSync(this.directory, { recursive: true });
    writeFileSync(`${this.file}.new`, JSON.stringify(this.note));
    renameSync(`${this.file}.new`, this.file);
  }

  isChosenFor(folder?: string | null): boolean {
    return chooseWindow([this.note, ...this.others()], folder) === this.note;
  }

  dispose(): void {
    rmSync(this.file, { force: true });
  }

  private others(): WindowNote[] {
    const files = readdirSync(this.directory).map((name) => path.join(this.directory, name));
    return files
      .filter((file) => file.endsWith(".json") && file !== this.file)
      .flatMap((file) => {
        try {
          const note = JSON.parse(readFileSync(file, "utf8")) as WindowNote;
          // Signal 0 only asks whether the process lives.
          process.kill(note.pid, 0);
          return [note];
        } catch {
          rmSync(file, { force: true });
          return [];
        }
      });
  }
}
