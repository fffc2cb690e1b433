import type { ReactNode } from "react";
import { createStore } from "../ui/store.ts";

export interface PickOption<Value> {
  value: Value;
  label: string;
  icon?: ReactNode;
  /** What its icon spells, such as "P2". It can be typed, and its digit is the option's key. */
  code?: string;
}

export interface Question {
  title: string;
  options: PickOption<unknown>[];
  answer: (index: number | undefined) => void;
}

export const question = createStore<Question | undefined>(undefined);

/** Asks for one of `options`. The answer is undefined if the reader backs out. */
export function pick<Value>(
  title: string,
  options: PickOption<Value>[],
): Promise<Value | undefined> {
  cancelPick();
  return new Promise((resolve) => {
    const asked: Question = {
      title,
      options,
      answer(index) {
        if (question.get() === asked) question.set(undefined);
        resolve(index === undefined ? undefined : options[index]?.value);
      },
    };
    question.set(asked);
  });
}

export function cancelPick(): void {
  question.get()?.answer(undefined);
}
