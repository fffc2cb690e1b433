// What the driver adds to a round, and its memory under a flood of output. The second needs Linux's /proc.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "../e2e/support/fixtures.ts";
import { isolatedEnvironment, runLoopback } from "../e2e/support/process.ts";

const TARGET_MS = 20;
const ROUNDS = 100;
const REPEATS = 5;
const LIMIT_REACHED = 3;
const PROMISE = "<promise>DONE</promise>";

const print = (event: object) => `echo '${JSON.stringify(event)}'`;

/** A round in Codex's events, with a command's output between its start and its reply. */
function codexRound(between: string, reply: string): string {
  return [
    print({ type: "thread.started", thread_id: "bench" }),
    between,
    print({ type: "item.completed", item: { type: "agent_message", text: reply } }),
    print({ type: "turn.completed", usage: { input_tokens: 1, output_tokens: 1 } }),
  ].join("\n");
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** A git repo with this many committed files, a hundred to a folder. */
function makeRepo(home: string, files: number) {
  const cwd = path.join(home, "repo");
  const env = isolatedEnvironment({ HOME: home, PATH: "/usr/bin:/bin" });
  for (let file = 0; file < files; file++) {
    const folder = path.join(cwd, `part-${Math.floor(file / 100)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, `${file}.txt`), `Line of file ${file}\n`.repeat(100));
  }
  const shell = (script: string, ...args: string[]) =>
    execFileSync("sh", ["-ec", script, "sh", ...args], { cwd, env, encoding: "utf8" });
  // Git reads a file again and again while it is no older than the index.
  shell(`git init --quiet; sleep 1; git add --all
    git -c gc.auto=0 -c user.name=Bench -c user.email=bench@example.com commit --quiet --message Start`);
  return { shell, run: (...args: string[]) => runLoopback(["run", "Go on.", ...args], env, cwd) };
}

for (const files of [100, 1000, 10_000]) {
  test(`a round in a repo of ${files} files`, async ({ scratch }) => {
    const { run, shell } = makeRepo(scratch, files);
    const agent = codexRound('read -r prompt; echo "$LOOPBACK_ROUND" > part-0/0.txt', "Not yet.");
    const bareLoop = `for round in $(seq ${ROUNDS}); do
      echo "Go on." | LOOPBACK_ROUND=$round sh -c "$1"
    done`;

    const bare = [];
    const driven = [];
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      const start = performance.now();
      const printed = shell(bareLoop, agent);
      const between = performance.now();
      const { code, stderr } = await run(
        "--agent",
        "codex",
        "--command",
        agent,
        "--max-iterations",
        String(ROUNDS),
      );
      driven.push((performance.now() - between) / ROUNDS);
      bare.push((between - start) / ROUNDS);

      expect(printed.match(/Not yet/g)).toHaveLength(ROUNDS);
      expect(code, stderr).toBe(LIMIT_REACHED);
      expect(shell("cat part-0/0.txt")).toBe(`${ROUNDS}\n`);
    }
    console.log(
      `A round with ${files} files: ${median(bare).toFixed(1)} ms bare, ${median(driven).toFixed(1)} ms driven. ` +
        `The driver adds ${(median(driven) - median(bare)).toFixed(1)} ms, against a target of ${TARGET_MS}`,
    );
  });
}

const EVENT = JSON.stringify({
  type: "item.completed",
  item: { type: "command_execution", command: "make", aggregated_output: "x".repeat(900) },
});
const events = (bytes: number) =>
  `yes '${EVENT}' | head -n ${Math.ceil(bytes / (EVENT.length + 1))}`;
const oneLine = (bytes: number) => `head -c ${bytes} /dev/zero | tr '\\0' x`;
const asCodex = (output: string) => ["--agent", "codex", "--command", codexRound(output, PROMISE)];

const FLOODS = {
  "events of 1 kB": (bytes: number) => asCodex(events(bytes)),
  "one line among events": (bytes: number) => asCodex(`${oneLine(bytes)}; echo`),
  "one line as the reply": (bytes: number) => ["--command", `${oneLine(bytes)}; echo '${PROMISE}'`],
};

for (const [name, flood] of Object.entries(FLOODS)) {
  test(`memory under ${name}`, async ({ scratch }) => {
    const { run } = makeRepo(scratch, 1);
    const saved = path.join(scratch, "status");
    // A check runs when all of the round's output has been read, and its parent is the driver.
    const done = [
      "--completion-promise",
      "DONE",
      "--max-iterations",
      "1",
      "--check",
      `cat /proc/$PPID/status > '${saved}'`,
    ];

    const peakMb = async (bytes: number) => {
      const { code, stderr } = await run(...flood(bytes), ...done);
      expect(code, stderr).toBe(0);
      const status = readFileSync(saved, "utf8");
      expect(status).toMatch(/^Name:\s+loopback/);
      return (Number(/^VmHWM:\s+(\d+)/m.exec(status)![1]) * 1024) / 1e6;
    };
    const [small, large] = [await peakMb(1e7), await peakMb(1e9)];
    console.log(
      `Peak memory under ${name}: ${small.toFixed(1)} MB over 10 MB, ${large.toFixed(1)} MB over 1 GB, ` +
        `${(large / small).toFixed(2)} times that`,
    );
  });
}
