import { type Client, type ModelEvent, textOf, USAGE, valuesAt } from "./client.ts";

interface Request {
  tools?: { functionDeclarations?: { name: string }[] }[];
  contents: { parts: { functionResponse?: { id?: string; response: unknown } }[] }[];
}

export const gemini: Client<Request> = {
  name: "Gemini CLI",
  command: "gemini",
  script: "@google/gemini-cli/bundle/gemini.js",
  headless: (prompt) => ["--prompt", prompt],
  async useModel(machine, url) {
    await machine.setHomeJson(".gemini/settings.json", {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
    });
    // With no model named, it first asks one model which other to use.
    return { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy", GEMINI_MODEL: "gemini-2.5-pro" };
  },
  trustRepo: (machine) =>
    machine.setHomeJson(".gemini/trustedFolders.json", { [machine.repo]: "TRUST_FOLDER" }),
  write: (file, line) => ["write_file", { file_path: file, content: `${line}\n` }],

  route: /:streamGenerateContent$/,
  tools: ({ tools = [] }) => tools.flatMap((group) => group.functionDeclarations ?? []),
  result({ contents }, callId) {
    const answers = contents.flatMap(({ parts }) => parts.map((part) => part.functionResponse));
    const answer = answers.find((answer) => answer?.id?.endsWith(callId));
    return answer && textOf(answer.response);
  },
  pictures: ({ contents }) =>
    valuesAt<{ data: string }>("inlineData", contents).map(({ data }) => data),
  call: ({ name }, args, id) => candidate({ functionCall: { id, name, args } }),
  say: (text) => candidate({ text }),
};

function candidate(part: object): ModelEvent[] {
  const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }];
  const usageMetadata = {
    promptTokenCount: USAGE.input,
    candidatesTokenCount: USAGE.output,
    totalTokenCount: USAGE.input + USAGE.output,
  };
  return [{ candidates, usageMetadata }];
}
