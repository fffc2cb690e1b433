import { expect } from "@playwright/test";
import type { Ended } from "../../e2e/support/process.ts";
import { type Arguments, type Client, textOf, type Tool } from "./client.ts";
import type { Model, Turn } from "./model.ts";

const LAST_WORDS = "The scripted model is done.";

/** One run of a client, or of the driver with its rounds, in which the test plays the model. */
export class Conversation {
  private calls = 0;

  private constructor(
    private readonly client: Client,
    private readonly model: Model,
    private readonly ended: Promise<Ended>,
    private turn: Turn,
  ) {}

  static async begin(client: Client, model: Model, ended: Promise<Ended>): Promise<Conversation> {
    return new Conversation(client, model, ended, await nextTurn(model, ended));
  }

  /** All the text of the client's latest request. */
  get context(): string {
    return textOf(this.turn.request);
  }

  get tools(): Tool[] {
    return this.client.tools(this.turn.request);
  }

  get pictures(): string[] {
    return this.client.pictures(this.turn.request);
  }

  /** Calls an offered tool, named without the client's prefix, and gives what the model receives. */
  async call(name: string, args: Arguments): Promise<string> {
    const tool = this.tools.find((tool) => tool.name.endsWith(name));
    if (!tool) throw new Error(`${name} is not among: ${this.tools.map((t) => t.name).join(" ")}`);
    const id = `call_${++this.calls}`;
    this.turn.answer(this.client.call(tool, args, id));
    this.turn = await nextTurn(this.model, this.ended);
    const result = this.client.result(this.turn.request, id);
    if (result === undefined) throw new Error(`${this.client.name} gave no result for ${name}.`);
    return result;
  }

  /** Ends the model's turn, and gives all the text of the request that sends it back to work. */
  async sayAndGoOn(text: string): Promise<string> {
    this.turn.answer(this.client.say(text));
    this.turn = await nextTurn(this.model, this.ended);
    return this.context;
  }

  /** Fails this request, and gives all the text of the next. */
  async refuseAndGoOn(status: number, message: string): Promise<string> {
    this.turn.refuse(status, message);
    this.turn = await nextTurn(this.model, this.ended);
    return this.context;
  }

  /** Fails every request until the process ends. */
  async refuseAll(status: number, message: string): Promise<Ended> {
    let next: Turn | Ended = this.turn;
    while ("request" in next) {
      next.refuse(status, message);
      next = await Promise.race([this.model.nextTurn(), this.ended]);
    }
    return next;
  }

  /** Ends the model's turn, after which the process must end. */
  async end(lastWords: string): Promise<Ended> {
    this.turn.answer(this.client.say(lastWords));
    const next = await Promise.race([this.model.nextTurn(), this.ended]);
    if ("request" in next) throw new Error(`${this.client.name} went on after its last words.`);
    return next;
  }

  /** Ends the model's turn, and checks that the client then ends well. */
  async finish(lastWords = LAST_WORDS): Promise<void> {
    const { code, stdout, stderr } = await this.end(lastWords);
    expect(code, stderr).toBe(0);
    expect(stdout).toContain(lastWords);
  }
}

async function nextTurn(model: Model, ended: Promise<Ended>): Promise<Turn> {
  const next = await Promise.race([model.nextTurn(), ended]);
  if ("request" in next) return next;
  throw new Error(`The client exited with ${next.code}:\n${next.stdout}${next.stderr}`);
}
