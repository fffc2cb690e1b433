// How soon an answer reaches a waiting agent, and what waiting costs. The second needs Linux's /proc.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import type { Ask } from "@loopback/api";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "../e2e/support/fixtures.ts";
import type { Hub } from "../e2e/support/hub.ts";
import { isolatedEnvironment } from "../e2e/support/process.ts";
import { findLoopback } from "../e2e/support/programs.ts";

const TARGET_MS = 50;
const QUESTIONS = 100;
const WINDOW_MS = 20_000;
const SETTLING_MS = 2000;
const TICK_MS = 10;

/** Starts an agent's process. Its stderr is dropped, since it would print each question's URL there. */
async function connect(db: string): Promise<Client> {
  const agent = new Client({ name: "loopback-bench", version: "1.0.0" });
  const env = isolatedEnvironment({ HITL_NO_LAUNCH: "1" });
  await agent.connect(
    new StdioClientTransport({
      command: findLoopback(),
      args: ["--db", db],
      env,
      stderr: "ignore",
    }),
  );
  return agent;
}

/** The progress handler makes the client send a token, as the real clients do. */
async function ask(agent: Client, title: string, onprogress = () => {}): Promise<unknown> {
  const call = { name: "get_user_input", arguments: { title, prompt: "Which branch?" } };
  const result = await agent.callTool(call, undefined, { onprogress, timeout: 240_000 });
  return (result.structuredContent as { value: unknown }).value;
}

async function pending(hub: Hub, count: number): Promise<Ask[]> {
  let items: Ask[] = [];
  const list = async () =>
    ({ items } = await hub.json<{ items: Ask[] }>(`/api/asks?state=pending&limit=${QUESTIONS}`))
      .items;
  await expect.poll(list, { intervals: [10] }).toHaveLength(count);
  return items;
}

/** Answers with the question's title, so that each asker can check that it got its own. */
function answer(hub: Hub, { id, title }: Ask): Promise<unknown> {
  const body = JSON.stringify({ action: "submit", value: title });
  return hub.json(`/api/asks/${id}/answer`, { method: "POST", body });
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

/** Each living thread's time on a core, in milliseconds, to the nanosecond. */
function threadTimes(pid: number): [string, number][] {
  const threads = `/proc/${pid}/task`;
  const time = (id: string) => parseInt(readFileSync(`${threads}/${id}/schedstat`, "utf8")) / 1e6;
  return readdirSync(threads).map((id) => [id, time(id)]);
}

/** The fields of `stat` after the name, of which user and system time are 11 and 12. */
function stat(pid: number): number[] {
  return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)!.split(" ").map(Number);
}

/** Ticks are coarse, but unlike the threads' times they count a thread that has ended. */
function tickTime(pid: number): number {
  return sum(stat(pid).slice(11, 13)) * TICK_MS;
}

/** The CPU that these processes use over one window, in words. */
async function cpuUsed(pids: number[]): Promise<string> {
  const threadsBefore = new Map(pids.flatMap(threadTimes));
  const ticksBefore = sum(pids.map(tickTime));
  await pause(WINDOW_MS);
  const ms = sum(pids.flatMap(threadTimes).map(([id, ms]) => ms - (threadsBefore.get(id) ?? 0)));
  const byTicks = sum(pids.map(tickTime)) - ticksBefore;
  const share = ((ms / WINDOW_MS) * 100).toFixed(3);
  return `${ms.toFixed(1)} ms (${share}% of a core; ${byTicks} ms by ticks)`;
}

/** The hub is this process's one child that serves. */
function hubPid(): number {
  const children = readFileSync(`/proc/self/task/${process.pid}/children`, "utf8");
  const serves = (pid: string) =>
    readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("\0serve\0");
  return Number(children.trim().split(" ").find(serves));
}

for (const [name, rounds, idleMs] of [
  ["at once", 200, 0],
  ["after 3 idle seconds", 20, 3000],
] as const) {
  test(`an answer that is given ${name}`, async ({ db, hub }) => {
    const agent = await connect(db);
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const title = `Question ${round}`;
      const arrival = ask(agent, title).then((value) => ({ value, at: performance.now() }));
      const [question] = await pending(hub, 1);
      // The spread keeps the answers from falling in step with any timer of the agent's.
      await pause(idleMs + Math.random() * 100);

      const start = performance.now();
      await answer(hub, question!);
      const { value, at } = await arrival;
      expect(value).toBe(title);
      times.push(at - start);
    }
    await agent.close();

    const [median, p95, worst] = [0.5, 0.95, 1].map((share) => percentile(times, share).toFixed(1));
    console.log(
      `From POST to the agent's result, ${name}: median ${median} ms, p95 ${p95} ms, ` +
        `worst of ${rounds} ${worst} ms. The target is ${TARGET_MS} ms`,
    );
  });
}

for (const processes of [1, 10]) {
  test(`${QUESTIONS} questions that wait, ${QUESTIONS / processes} to a process`, async ({
    db,
    hub,
  }) => {
    const agents = await Promise.all(Array.from({ length: processes }, () => connect(db)));
    const pids = agents.map((agent) => (agent.transport as StdioClientTransport).pid!);
    const report = async (state: string) => {
      await pause(SETTLING_MS);
      const [inAgents, inHub] = await Promise.all([cpuUsed(pids), cpuUsed([hubPid()])]);
      console.log(
        `CPU in ${WINDOW_MS / 1000} s, ${state}: ${processes} × agent ${inAgents}, hub ${inHub}`,
      );
    };
    await report("idle");

    const titles = Array.from({ length: QUESTIONS }, (_, n) => `Question ${n}`);
    const toldOfProgress = new Set<string>();
    const answers = titles.map((title, n) =>
      ask(agents[n % processes]!, title, () => void toldOfProgress.add(title)),
    );
    const questions = await pending(hub, QUESTIONS);
    await report(`${QUESTIONS} questions waiting`);

    for (const question of questions) await answer(hub, question);
    expect(await Promise.all(answers)).toEqual(titles);
    expect(toldOfProgress.size).toBe(QUESTIONS);
    await Promise.all(agents.map((agent) => agent.close()));
  });
}
