import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Somebody's web app, on an origin of its own, for the widget to live in. */
export class App {
  private readonly routes = new Map<string, RequestListener>();
  private readonly server: Server = createServer((request, response) => {
    const route = this.routes.get(new URL(request.url!, this.url).pathname);
    if (route) route(request, response);
    else response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
  });

  static async start(): Promise<App> {
    const app = new App();
    await once(app.server.listen(0, "127.0.0.1"), "listening");
    return app;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  route(path: string, listener: RequestListener): void {
    this.routes.set(path, listener);
  }

  answer(path: string, status: number, body: string, headers: Record<string, string> = {}): void {
    this.route(path, (_, response) => response.writeHead(status, headers).end(body));
  }

  async stop(): Promise<void> {
    const closed = once(this.server.close(), "close");
    this.server.closeAllConnections();
    await closed;
  }
}
