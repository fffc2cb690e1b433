import type { Ask } from "@loopback/api";
import { expect } from "@playwright/test";
import type { Hub } from "../../e2e/support/hub.ts";

export interface Upload {
  name: string;
  type: string;
  bytes: Buffer;
}

/** Answers questions through the routes that the inbox's page uses. */
export class Person {
  constructor(private readonly hub: Hub) {}

  async questions(state: "pending" | "all"): Promise<Ask[]> {
    return (await this.hub.json<{ items: Ask[] }>(`/api/asks?state=${state}`)).items;
  }

  /** Waits until exactly one question is open. */
  async nextQuestion(): Promise<Ask> {
    let pending: Ask[] = [];
    await expect.poll(async () => (pending = await this.questions("pending"))).toHaveLength(1);
    return pending[0]!;
  }

  /** Answers the next question with a text and perhaps a file, and gives that question. */
  async reply(value: string, upload?: Upload): Promise<Ask> {
    const question = await this.nextQuestion();
    const attachments = upload && [{ id: await this.upload(question, upload) }];
    const body = JSON.stringify({ action: "submit", value, attachments });
    await this.hub.json(`/api/asks/${question.id}/answer`, { method: "POST", body });
    return question;
  }

  private async upload({ id }: Ask, { name, type, bytes }: Upload): Promise<string> {
    const request = {
      method: "POST",
      headers: { "Content-Type": type },
      body: new Uint8Array(bytes),
    };
    const route = `/api/asks/${id}/files?name=${name}`;
    return (await this.hub.json<{ file: { id: string } }>(route, request)).file.id;
  }
}
