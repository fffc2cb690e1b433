import { expect, test } from "vitest";
import { maskTokens } from "./tokens.ts";

test.each([
  ["/cb?access_token=abc123&page=2", "/cb?access_token=[masked]&page=2"],
  ["/cb?code=0123456789abcdef&state=1", "/cb?code=[masked]&state=1"],
  ["user%5Bpassword%5D=hunter", "user%5Bpassword%5D=[masked]"],
  ['{"apiKey": "a\\"b", "n": 1}', '{"apiKey": "[masked]", "n": 1}'],
  ['"{\\"password\\":\\"open sesame\\"}"', '"{\\"password\\":\\"[masked]\\"}"'],
  ["{ client_secret: 'abc' }", "{ client_secret: '[masked]' }"],
  ["Bearer abcdefghijklmnop.q", "Bearer [masked]"],
  ["Authorization: Basic YWRhOng=", "Authorization: Basic [masked]"],
  ["got token 9f8e7d6c5b4a", "got token [masked]"],
  ["postgres://app:hunter2@db/shop", "postgres://app:[masked]@db/shop"],
  ["/reset-password/0123456789abcdef0123456789", "/reset-password/[masked]"],
  ["token=expired,password=hunter", "token=[masked]"],
  [`{"token":"is not { secret: 'abc' }"}`, `{"token":"[masked]"}`],
  ["as eyJhbGciOiJIUzI1NiJ9.e30.c2ln now", "as [masked] now"],
])("%s is masked, once", (text, masked) => {
  expect(maskTokens(text)).toBe(masked);
  expect(maskTokens(masked)).toBe(masked);
});

test.each([
  '{"password":"is required"}',
  '{"password":["must be at least 8 characters"],"token":"expired"}',
  '{"error":"invalid_token","code":"E42"}',
  "SyntaxError: Unexpected token '<'",
  "max_tokens=50&code=404",
  "Bearer token is missing",
  "at getToken (http://localhost:5173/src/auth.ts?t=1766656000000:12:5)",
  "/orders/0b1e6c2e-8a1f-4c57-9d0a-3f1c2b4a5d6e",
])("ordinary text is left alone: %s", (text) => {
  expect(maskTokens(text)).toBe(text);
});
