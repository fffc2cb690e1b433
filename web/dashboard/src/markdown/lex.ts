import type { Token } from "marked";

/** `null` for a text that is to be shown as typed. */
export type Lexed = Token[] | null;

const LONGEST_TEXT = 100_000;
const PATIENCE_MS = 2000;
const MOST_REMEMBERED = 500;

const remembered = new Map<string, Lexed>();
let running: Promise<Worker> | undefined;
/** Texts go one at a time, so that the time limit falls on the one that is slow. */
let lastTurn: Promise<unknown> = Promise.resolve();

let createWorker = (): Worker | Promise<Worker> =>
  new Worker(new URL("./lexer.worker.ts", import.meta.url), { type: "module" });

/** For a page that cannot start `lexer.worker.ts` from its URL, such as an editor's webview. */
export function supplyLexerWorker(create: typeof createWorker): void {
  createWorker = create;
}

export function lexedEarlier(text: string): Lexed | undefined {
  return text.length > LONGEST_TEXT ? null : remembered.get(text);
}

export function lex(text: string): Promise<Lexed> {
  const turn = lastTurn.then(() => lexNow(text));
  lastTurn = turn;
  return turn;
}

async function lexNow(text: string): Promise<Lexed> {
  const earlier = lexedEarlier(text);
  if (earlier !== undefined) return earlier;
  try {
    const tokens = await ask(await (running ??= start()), text);
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(text, tokens);
    return tokens;
  } catch {
    // The worker's script did not load. The next text tries again.
    running = undefined;
    return null;
  }
}

async function start(): Promise<Worker> {
  const worker = await createWorker();
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(worker);
    worker.onerror = reject;
  });
}

function ask(worker: Worker, text: string): Promise<Lexed> {
  return new Promise((resolve) => {
    const limit = setTimeout(() => {
      worker.terminate();
      running = undefined;
      resolve(null);
    }, PATIENCE_MS);
    worker.onmessage = ({ data }: MessageEvent<Lexed>) => {
      clearTimeout(limit);
      resolve(data);
    };
    worker.postMessage(text);
  });
}
