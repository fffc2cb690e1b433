import type { Page } from "@playwright/test";

interface MainThreadWatch {
  busySeconds: () => Promise<number>;
  detach: () => Promise<void>;
}

export async function watchMainThread(page: Page): Promise<MainThreadWatch> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return {
    busySeconds: async () => {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return metrics.find(({ name }) => name === "TaskDuration")!.value;
    },
    detach: () => devtools.detach(),
  };
}
