// Stands in for `codex exec --json -`. It prints Codex's events, and does as the test on the given port says.
import { readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const number = Number(process.env.LOOPBACK_ROUND);
const print = (event) => process.stdout.write(`${JSON.stringify(event)}\n`);
let items = 0;
const complete = (item) =>
  print({ type: "item.completed", item: { id: `item_${items++}`, ...item } });

const prompt = await text(process.stdin);
print({ type: "thread.started", thread_id: "0199a213-81c0-7800-8aa1-bbab2a035a53" });
print({ type: "turn.started" });

const test = connect(Number(process.argv[2]), "127.0.0.1");
const start = {
  prompt,
  number,
  item: process.env.LOOPBACK_ITEM,
  cwd: process.cwd(),
  pid: process.pid,
};
test.write(`${JSON.stringify(start)}\n`);

for await (const line of createInterface({ input: test })) {
  const { file, from, to, reply } = JSON.parse(line);
  if (file) {
    const before = readFileSync(file, "utf8");
    if (!before.includes(from)) throw new Error(`${file} lacks ${from}`);
    writeFileSync(file, before.replace(from, to));
    const changes = [{ path: path.resolve(file), kind: "update" }];
    complete({ type: "file_change", changes, status: "completed" });
    test.write("{}\n");
  } else {
    complete({ type: "agent_message", text: reply });
    // Codex counts from the start of the conversation.
    const usage = {
      input_tokens: 900 * number,
      cached_input_tokens: 0,
      output_tokens: 100 * number,
    };
    print({ type: "turn.completed", usage });
    test.end();
  }
}
