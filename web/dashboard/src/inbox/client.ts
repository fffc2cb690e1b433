// Every request that the inbox makes.
import { HubError, refusal } from "../hub/request.ts";
import type { Answer, Ask, AskFile, Checkpoint, Completions, Draft } from "./ask.ts";
import type { HostRequest, InboxHost } from "./host.ts";

const PAGE_SIZE = 50;

export interface AskList {
  items: Ask[];
  total: number;
  has_more: boolean;
}

export type InboxClient = ReturnType<typeof createClient>;

export function createClient(host: InboxHost) {
  async function call<T>(
    method: HostRequest["method"],
    path: string,
    rest: Partial<HostRequest> = {},
  ): Promise<T> {
    const { status, body } = await host.request({ method, path, ...rest }).catch(() => {
      throw new HubError(0, "no answer");
    });
    if (status < 300) return body as T;
    throw refusal(status, body);
  }
  const at = (id: string) => `/api/asks/${encodeURIComponent(id)}`;

  return {
    async list(state: "pending" | "ended", pages: number): Promise<AskList> {
      const byId = new Map<string, Ask>();
      for (let page = 0; ; page++) {
        const path = `/api/asks?state=${state}&limit=${PAGE_SIZE}&offset=${page * PAGE_SIZE}`;
        const list = await call<AskList>("GET", path);
        for (const ask of list.items) byId.set(ask.id, ask);
        if (!list.has_more || page + 1 >= pages) return { ...list, items: [...byId.values()] };
      }
    },
    ask: (id: string) => call<Ask>("GET", at(id)),
    answer: async (id: string, json: Answer) =>
      (await call<{ ask: Ask }>("POST", `${at(id)}/answer`, { json })).ask,
    saveDraft: (id: string, json: Partial<Draft>, keepalive: boolean) =>
      call<unknown>("PUT", `${at(id)}/draft`, { json, keepalive }),
    async addFile(id: string, file: File): Promise<AskFile> {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const path = `${at(id)}/files?name=${encodeURIComponent(file.name)}`;
      const type = file.type || "application/octet-stream";
      return (await call<{ file: AskFile }>("POST", path, { file: { bytes, type } })).file;
    },
    removeFile: (id: string, file: string) =>
      call<unknown>("DELETE", `${at(id)}/files/${encodeURIComponent(file)}`),
    completions: (id: string, kind: string, q: string) =>
      call<Completions>("GET", `${at(id)}/completions?${new URLSearchParams({ kind, q })}`),
    checkpoint: () => call<Checkpoint>("GET", "/api/checkpoint"),
    switchCheckpoint: (enabled: boolean) =>
      call<Checkpoint>("PUT", "/api/checkpoint", { json: { enabled } }),
    queueReply: (body: string) =>
      call<Checkpoint>("POST", "/api/checkpoint/replies", {
        json: { body, folder: host.defaultFolder },
      }),
    removeReply: (id: string) =>
      call<Checkpoint>("DELETE", `/api/checkpoint/replies/${encodeURIComponent(id)}`),
  };
}
