import { useLayoutEffect, useRef } from "react";
import { type Command, register } from "./registry.ts";

export type { Command };

/**
 * Offers commands to the keyboard and the palette while the component is mounted.
 * Where two enabled commands share a key, the one registered later runs.
 */
export function useCommands(commands: Command[]): void {
  const latest = useRef(commands);
  useLayoutEffect(() => {
    latest.current = commands;
  });
  useLayoutEffect(() => register(() => latest.current), []);
}
