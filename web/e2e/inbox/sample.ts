// One lifelike question of each kind.
import path from "node:path";

export const SCREENSHOT = path.join(import.meta.dirname, "../dashboard/screenshots/total.webp");

const SUMMARY = `The checkout's total is right again. Tax was rounded for each line, and is now rounded once.

| Basket | Before | After |
|---|--:|--:|
| 3 × 9.99 | 35.98 | 35.96 |
| 7 × 0.35 | 2.96 | 2.94 |

\`\`\`ts
const tax = roundToCents(subtotal * rate);
\`\`\`

- Changed \`src/cart/total.ts\`, and added two tests
- Invoices that were already sent are **not** recalculated`;

export const QUESTIONS: Record<string, [tool: string, args: object]> = {
  number: [
    "get_user_input",
    {
      title: "How many retries?",
      prompt: "The payment webhook gives up after **one** failure.",
      input_type: "integer",
      default_value: "3",
    },
  ],
  password: [
    "get_user_input",
    {
      title: "Staging database password",
      prompt: "The migration needs the password of `shop_admin`.",
      input_type: "password",
    },
  ],
  choice: [
    "get_user_choice",
    {
      title: "Where should baskets live?",
      prompt: "They are in memory now, so each deploy empties them.",
      choices: [
        "Postgres, which the shop already runs",
        "Redis, with a lifetime of 30 days",
        "A signed cookie",
      ],
      default_values: ["A signed cookie"],
    },
  ],
  confirmation: [
    "show_confirmation_dialog",
    {
      title: "Drop the table legacy_orders?",
      message: "It has 48,210 rows, and nothing reads it. This **cannot be undone**.",
      confirm_label: "Drop the table",
      cancel_label: "Keep it",
    },
  ],
  info: [
    "show_info_message",
    { title: "The preview is up", message: "See https://staging.example/checkout." },
  ],
  multiline: [
    "get_multiline_input",
    { title: "Release notes", prompt: "What should customers hear about this release?" },
  ],
  checkpoint: ["interactive_feedback", { summary: SUMMARY }],
};
