// Turns Markdown into tokens, away from the page's thread: some short texts take the lexer minutes.
import { Lexer } from "marked";

addEventListener("message", ({ data: text }: MessageEvent<string>) => {
  try {
    postMessage(Lexer.lex(text, { gfm: true, breaks: true }));
  } catch {
    // Deep nesting overflows the stack.
    postMessage(null);
  }
});

postMessage("ready");
