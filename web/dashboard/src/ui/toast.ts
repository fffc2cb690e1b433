import { createStore } from "./store.ts";

export interface Toast {
  message: string;
  tone?: "error";
  action?: { label: string; run(): void };
}

export type ShownToast = Toast & { id: number };

const MOST_SHOWN = 3;
let lastId = 0;

export const toasts = createStore<ShownToast[]>([]);

/** Shows a passing message. The function that it returns takes the message away early. */
export function toast(content: Toast): () => void {
  const id = ++lastId;
  toasts.set([...toasts.get(), { ...content, id }].slice(-MOST_SHOWN));
  return () => dismissToast(id);
}

export function dismissToast(id: number): void {
  toasts.set(toasts.get().filter((shown) => shown.id !== id));
}
