// Short names for the hub's wire types. The Rust structs are their one source.
export type Status = "open" | "triaged" | "in_progress" | "fixed" | "verified" | "wontfix";
export type Severity = "p0" | "p1" | "p2" | "p3";
export type ItemType = "ui" | "backend" | "usage" | "ux";
export interface NetworkEntry { url: string; method?: string; status?: number; ms?: number }
export interface Report {
  project: string; type: ItemType; title: string; body?: string; severity?: Severity;
  source?: "manual" | "widget" | "stagewise" | "sentry" | "posthog" | "jam" | "other";
  reporter?: "human" | "agent" | "system"; route?: string; url?: string; dom_selector?: string;
  screenshot_path?: string; replay_url?: string; console?: string[]; network?: NetworkEntry[];
  repro_steps?: string[]; extra?: Record<string, unknown>;
}
export interface Links { repo?: string; branch?: string; commit?: string; pr_url?: string; diff_summary?: string }
export interface Comment { id: number; created_at: string; author: string; body: string }
export interface Attachment {
  id: string; created_at: string; name: string; mime: string; size: number;
  intent: "reference" | "asset"; target_path?: string; path: string; url: string;
}
export interface Item extends Report {
  id: string; created_at: string; updated_at: string; status: Status; severity: Severity; body: string;
  console: string[]; network: NetworkEntry[]; repro_steps: string[]; extra: Record<string, unknown>;
  assignee_agent?: string; lease_expires_at?: string; resolution?: "verified" | "wontfix"; links: Links;
  trusted: boolean; origin?: string; comments?: Comment[]; attachments?: Attachment[];
}
export interface Pin {
  id: string; project: string; route?: string; title: string; type: ItemType; severity: Severity; status: Status;
  assignee_agent?: string; dom_selector?: string; links: { pr_url?: string }; trusted: boolean;
  created_at: string; updated_at: string;
}
interface Page<T> { total: number; count: number; offset: number; items: T[]; has_more: boolean; next_offset?: number }
export type ItemPage = Page<Item>;
export type PinPage = Page<Pin>;
export interface Stats {
  total: number;
  projects: { project: string; by_status: Partial<Record<Status, number>>; total: number; awaiting_acceptance?: number }[];
}
export interface Problem { ok: false; error: string; hint?: string; issues?: { path: string; message: string }[] }
export interface Filed { ok: boolean; id: string; item: Item }
export type LiveMessage = { type: "sync" } | { type: "changes"; pins: Pin[]; removed: string[] };
