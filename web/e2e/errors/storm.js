// Throws one error a thousand times, each for another order.
import * as Sentry from "@sentry/node";

Sentry.init();

function findOrder(id) {
  throw new RangeError(`There is no order ${id}`);
}

Sentry.addBreadcrumb({ category: "job", message: "Sending receipts" });
for (let id = 1; id <= 1000; id++) {
  try {
    findOrder(id);
  } catch (error) {
    const attachments = id === 1 ? [{ filename: "orders.csv", data: "id\n1" }] : [];
    Sentry.captureException(error, { attachments });
  }
  // The SDK itself drops what goes past 64 requests in flight.
  if (id % 50 === 0) await Sentry.flush();
}
