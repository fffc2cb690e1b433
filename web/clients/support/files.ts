// The files that a person attaches, and how to tell that one has reached a model.
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import type { Conversation } from "./conversation.ts";
import type { Person, Upload } from "./person.ts";

const LARGEST_FILE = 5 * 1024 * 1024;

/** The gradient makes it as heavy as a real one, and so longer in base64 than a client's limit on text. */
export async function screenshot(page: Page): Promise<Upload> {
  await page.setContent(`<body style="height: 100vh; background: conic-gradient(teal, gold, navy)">
    <h1>Payment failed</h1>`);
  const bytes = await page.screenshot({ clip: { x: 300, y: 150, width: 800, height: 600 } });
  expect(bytes.length).toBeGreaterThan(50_000);
  return { name: "pasted.png", type: "image/png", bytes };
}

/** Checks that the text holds a path at which the model could read this very file. */
export async function expectPathTo({ name, bytes }: Upload, text: string): Promise<void> {
  const paths = text.match(/(?<![\w/:])\/[\w./-]+/g) ?? [];
  const file = paths.findLast((file) => path.extname(file) === path.extname(name));
  expect(file, `a path to ${name} in:\n${text.slice(-2000)}`).toBeDefined();
  expect((await readFile(file!)).equals(bytes), `the bytes at ${file}`).toBe(true);
}

/** Asks for text, and is answered with the largest file allowed beside it. Gives what the model got. */
export async function expectLargeFileToArrive(
  model: Conversation,
  person: Person,
): Promise<string> {
  const dump = {
    name: "orders.dump",
    type: "application/octet-stream",
    bytes: randomBytes(LARGEST_FILE),
  };
  const answer = "The import fails at order 4417.";
  const [result] = await Promise.all([
    model.call("get_multiline_input", { title: "The import", prompt: "Which file fails?" }),
    person.reply(answer, dump),
  ]);
  expect(result).toContain(answer);
  await expectPathTo(dump, result);
  return result;
}
