import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Inbox } from "../../../dashboard/src/inbox/Inbox.tsx";
import { supplyLexerWorker } from "../../../dashboard/src/markdown/lex.ts";
// A webview can start a worker only from a blob.
import LexerWorker from "../../../dashboard/src/markdown/lexer.worker.ts?worker&inline";
import { deferFocus } from "./focus.ts";
import { connect } from "./host.ts";
import "./panel.css";
import { followTheme } from "./theme.ts";

// VS Code's own rules for links, code and quotes would show through the inbox's.
document.getElementById("_defaultStyles")?.remove();
followTheme();
deferFocus();
supplyLexerWorker(() => new LexerWorker());

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <Inbox host={await connect()} />
  </StrictMode>,
);
