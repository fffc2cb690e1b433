import { type Client, type ModelEvent, textOf, USAGE, valuesAt } from "./client.ts";

interface Declaration {
  type: string;
  name: string;
  tools?: Declaration[];
}

interface Request {
  tools?: Declaration[];
  input: { call_id?: string; output?: unknown; tools?: Declaration[] }[];
}

const CONFIG = ".codex/config.toml";
/** Codex's own tools are called from JavaScript, which this one takes as plain text. */
const SCRIPT_TOOL = "exec";

export const codex: Client<Request> = {
  name: "Codex",
  command: "codex",
  script: "@openai/codex/bin/codex.js",
  headless: (prompt) => ["exec", prompt],
  async useModel(machine, url) {
    await machine.editHomeFile(
      CONFIG,
      (rest) => `model_provider = "scripted"
analytics.enabled = false
${rest}
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
`,
    );
    return { SCRIPTED_API_KEY: "dummy" };
  },
  trustRepo: (machine) =>
    machine.editHomeFile(
      CONFIG,
      (rest) => `${rest}\n[projects.${JSON.stringify(machine.repo)}]\ntrust_level = "trusted"\n`,
    ),
  trustHooks: ["--dangerously-bypass-hook-trust"],
  write(file, line) {
    const patch = `*** Begin Patch\n*** Add File: ${file}\n+${line}\n*** End Patch`;
    return [SCRIPT_TOOL, { input: `text(await tools.apply_patch(${JSON.stringify(patch)}))` }];
  },

  route: /^\/v1\/responses$/,
  tools: ({ tools = [], input }) =>
    [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(
      ({ name, tools }) => tools?.map((tool) => ({ name: tool.name, namespace: name })) ?? { name },
    ),
  result({ input }, callId) {
    const item = input.find((item) => item.call_id === callId && item.output !== undefined);
    return item && textOf(item.output);
  },
  pictures: ({ input }) =>
    valuesAt<string>("image_url", input).flatMap(
      (url) => /^data:.*?,(.+)/.exec(String(url))?.[1] ?? [],
    ),
  call: (tool, args, callId) =>
    response(
      tool.name === SCRIPT_TOOL
        ? { type: "custom_tool_call", call_id: callId, ...tool, ...args }
        : { type: "function_call", call_id: callId, ...tool, arguments: JSON.stringify(args) },
    ),
  say: (text) =>
    response({ type: "message", role: "assistant", content: [{ type: "output_text", text }] }),
};

function response(item: object): ModelEvent[] {
  const response = { id: `resp_${crypto.randomUUID()}` };
  const usage = {
    input_tokens: USAGE.input,
    output_tokens: USAGE.output,
    total_tokens: USAGE.input + USAGE.output,
  };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { ...response, usage } },
  ];
}
