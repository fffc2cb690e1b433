export interface Command {
  id: string;
  title: string;
  /** The heading that it stands under, in the palette and on the sheet of shortcuts. */
  group: string;
  /** Each is a key ("j", "shift+j", "mod+z", "ArrowDown", "?") or a sequence ("g i"). */
  keys?: string[];
  run(): void;
  enabled?: boolean;
  inPalette?: boolean;
}

type Source = () => Command[];

const EVERYWHERE = ["General", "Go to"];
const sources: Source[] = [];

export function register(source: Source): () => void {
  sources.push(source);
  return () => void sources.splice(sources.indexOf(source), 1);
}

/** Oldest registration first. */
export function registeredCommands(): Command[] {
  return sources.flatMap((source) => source());
}

export function enabledCommands(): Command[] {
  return registeredCommands().filter(({ enabled = true }) => enabled);
}

/** Groups come in the order of their first members. */
export function byGroup<Entry extends { group: string }>(entries: Entry[]): [string, Entry[]][] {
  const names = [...new Set(entries.map(({ group }) => group))];
  return names.map((name) => [name, entries.filter(({ group }) => group === name)]);
}

/** The page's own commands come before those that every page has. */
export function pageFirst(commands: Command[]): Command[] {
  const place = ({ group }: Command) => EVERYWHERE.indexOf(group);
  return commands.toSorted((a, b) => place(a) - place(b));
}
