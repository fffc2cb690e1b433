import { EventEmitter, on, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Client, ModelEvent } from "./client.ts";

/** A request of the client's, which waits for the model's answer. */
export interface Turn {
  request: unknown;
  answer: (events: ModelEvent[]) => void;
  refuse: (status: number, message: string) => void;
}

/** A model API on 127.0.0.1 whose every answer comes from the test. */
export class Model {
  /** All that the client has posted, to look into a failure. */
  readonly received: unknown[] = [];
  private readonly arrivals = new EventEmitter();
  private readonly turns = on(this.arrivals, "turn") as AsyncIterator<Turn[], never>;
  private readonly server = createServer((request, response) => {
    this.receive(request, response).catch((error) => this.arrivals.emit("error", error));
  });

  private constructor(private readonly client: Client) {}

  static async start(client: Client): Promise<Model> {
    const model = new Model(client);
    await once(model.server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async nextTurn(): Promise<Turn> {
    return (await this.turns.next()).value[0]!;
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, "close");
  }

  private async receive(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(incoming.url!, this.url);
    if (incoming.method !== "POST" || !this.client.route.test(pathname)) {
      response.writeHead(404).end();
      return;
    }
    const request = await json(incoming);
    this.received.push(request);
    const turn: Turn = {
      request,
      answer: (events) => stream(response, events),
      refuse: (status, message) => refuse(response, status, message),
    };
    this.arrivals.emit("turn", turn);
  }
}

/** All three clients find the message in this body. */
function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "Content-Type": "application/json" });
  response.end(JSON.stringify({ type: "error", error: { code: status, message } }));
}

function stream(response: ServerResponse, events: ModelEvent[]): void {
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  for (const event of events) {
    if (event.type) response.write(`event: ${event.type}\n`);
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}
