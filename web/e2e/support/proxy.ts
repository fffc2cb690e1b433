import { once } from "node:events";
import { createServer, type IncomingMessage, request, type Server } from "node:http";
import { type AddressInfo, connect, type Socket } from "node:net";
import type { Duplex } from "node:stream";

/** A balancer at a public name, which takes its hubs in turn. Like nginx, it rewrites `Host`. */
export class Balancer {
  readonly hubs: string[] = [];
  private turn = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server: Server = createServer((incoming, outgoing) => {
    const { hub, headers } = this.forward(incoming);
    const onward = request(
      hub.origin + incoming.url,
      { method: incoming.method, headers },
      (answer) => answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  });

  static async start(): Promise<Balancer> {
    const balancer = new Balancer();
    balancer.server.on("connection", (socket) => balancer.sockets.add(socket));
    balancer.server.on("upgrade", (incoming, client) => balancer.splice(incoming, client));
    await once(balancer.server.listen(0, "127.0.0.1"), "listening");
    return balancer;
  }

  get url(): string {
    return `http://hub.test:${(this.server.address() as AddressInfo).port}`;
  }

  async stop(): Promise<void> {
    const closed = once(this.server.close(), "close");
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }

  private forward({ headers, socket }: IncomingMessage) {
    const hub = new URL(this.hubs[this.turn++ % this.hubs.length]!);
    return {
      hub,
      headers: { ...headers, host: hub.host, "x-forwarded-for": socket.remoteAddress },
    };
  }

  private splice(incoming: IncomingMessage, client: Duplex): void {
    const { hub, headers } = this.forward(incoming);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    const onward = connect(Number(hub.port), hub.hostname);
    onward.write(`GET ${incoming.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    client.on("error", () => onward.destroy()).pipe(onward);
    onward.on("error", () => client.destroy()).pipe(client);
  }
}
