// The page's end of the bridge to the extension host.
import type { FromPage, HubReply, HubRequest, ToPage } from "../messages.ts";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const vscode = acquireVsCodeApi();
// Not from 0, so that a late reply to the page before a reload matches nothing.
let lastId = Date.now();

export function post(message: FromPage): void {
  vscode.postMessage(message);
}

/** Returns the listening's end. */
export function listen(listener: (message: ToPage) => void): () => void {
  const receive = ({ data, origin }: MessageEvent<ToPage>) => {
    if (origin === window.origin) listener(data);
  };
  addEventListener("message", receive);
  return () => removeEventListener("message", receive);
}

export function request(request: HubRequest): Promise<HubReply> {
  const id = ++lastId;
  return new Promise((resolve, reject) => {
    const stop = listen((message) => {
      if (!("id" in message) || message.id !== id) return;
      stop();
      if (message.type === "reply") resolve(message.reply);
      else reject(new Error(message.reason));
    });
    post({ type: "request", id, request });
  });
}
