// A dev server for the shop in the current folder: `app.js LOOPBACK PORT`. The demo picks its
// shop's port itself, so this passes connections on to it.
import { spawn } from "node:child_process";
import { connect, createServer } from "node:net";
import process from "node:process";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";

const [loopback, port] = process.argv.slice(2);
const demo = spawn(loopback, ["demo", "--no-open", "--port", "0", "--dir", "."], {
  stdio: ["ignore", "pipe", "inherit"],
});
demo.once("exit", () => process.exit(1));

createInterface({ input: demo.stdout }).on("line", (line) => {
  const shop = /^ +Shop +\S+:(\d+)/.exec(line)?.[1];
  if (!shop) return;
  createServer((visitor) =>
    pipeline(visitor, connect(Number(shop), "127.0.0.1"), visitor, () => visitor.destroy()),
  ).listen(Number(port), "127.0.0.1");
  process.stdout.write(`Serving on ${port}\n`);
});
