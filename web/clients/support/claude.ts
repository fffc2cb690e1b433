import { type Client, type ModelEvent, textOf, USAGE, valuesAt } from "./client.ts";

interface Request {
  tools?: { name: string; defer_loading?: boolean }[];
  messages: { content: string | { tool_use_id?: string; content?: unknown }[] }[];
}

export const claude: Client<Request> = {
  name: "Claude Code",
  command: "claude",
  // The package's own launcher for installs that run no scripts.
  script: "@anthropic-ai/claude-code/cli-wrapper.cjs",
  headless: (prompt) => ["--print", prompt],
  useModel: (_, url) =>
    Promise.resolve({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    }),
  trustRepo: (machine) =>
    machine.setHomeJson(".claude.json", {
      projects: { [machine.repo]: { hasTrustDialogAccepted: true } },
    }),
  write: (file, line) => ["Write", { file_path: file, content: `${line}\n` }],

  route: /^\/v1\/messages$/,
  tools: ({ tools = [] }) => tools.filter((tool) => !tool.defer_loading),
  result({ messages }, callId) {
    const blocks = messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));
    const block = blocks.find((block) => block.tool_use_id === callId);
    return block && textOf(block.content);
  },
  pictures: ({ messages }) =>
    valuesAt<{ data: string }>("source", messages).map(({ data }) => data),
  call: ({ name }, args, id) =>
    message(
      { type: "tool_use", id, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(args) },
      "tool_use",
    ),
  say: (text) => message({ type: "text", text: "" }, { type: "text_delta", text }, "end_turn"),
};

function message(block: object, delta: object, stopReason: string): ModelEvent[] {
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output };
  const id = `msg_${crypto.randomUUID()}`;
  return [
    {
      type: "message_start",
      message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
    },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: stopReason }, usage },
    { type: "message_stop" },
  ];
}
