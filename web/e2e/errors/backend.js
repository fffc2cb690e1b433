// A shop's backend, whose payment throws. It prints its port, and reports wherever its environment says.
import * as Sentry from "@sentry/node";

Sentry.init();
// After the SDK, which hooks into it.
const { createServer } = await import("node:http");

function charge(order) {
  return order.card.number;
}

const server = createServer((request, response) => {
  response.setHeader("Access-Control-Allow-Origin", "*");
  response.setHeader("Access-Control-Allow-Headers", "*");
  if (request.method !== "POST") return response.end();
  try {
    response.end(charge({}));
  } catch (error) {
    Sentry.captureException(error);
    response.writeHead(500).end("Something went wrong");
  }
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
