import type { ItemType } from "@loopback/api";
import { AppWindow, type LucideIcon, MessageSquareText, Route, Server } from "lucide-react";

const ICONS: Record<ItemType, LucideIcon> = {
  ui: AppWindow,
  backend: Server,
  usage: MessageSquareText,
  ux: Route,
};

export function TypeIcon({ type, className }: { type: ItemType; className?: string }) {
  const Icon = ICONS[type];
  return <Icon className={className} />;
}
