import { QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createQueryClient } from "./queries.ts";
import { Refresher } from "./refresher.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Watches a query whose fetches stay in flight until the test answers them. */
function watch(queryKey: string[]) {
  const client = createQueryClient();
  const fetches: ((answer: string) => void)[] = [];
  const queryFn = () => new Promise<string>((resolve) => fetches.push(resolve));
  new QueryObserver(client, { queryKey, queryFn }).subscribe(() => {});
  return {
    refresher: new Refresher(client),
    fetches,
    held: () => client.getQueryData(queryKey),
    answer: async (text: string) => {
      fetches.at(-1)?.(text);
      await vi.advanceTimersByTimeAsync(1000);
    },
  };
}

test("a change that overtakes the first fetch is not lost", async () => {
  const { refresher, answer, held } = watch(["list"]);
  refresher.refreshItems(["fb_1"]);
  await answer("before the change");
  await answer("after the change");
  expect(held()).toBe("after the change");
});

test("a burst of changes costs two fetches, and neither is thrown away", async () => {
  const { refresher, answer, held, fetches } = watch(["list"]);
  await answer("first");
  for (let change = 0; change < 500; change++) refresher.refreshItems([`fb_${change}`]);
  await vi.advanceTimersByTimeAsync(1000);
  await answer("second");
  expect(held()).toBe("second");
  await answer("third");
  expect(fetches).toHaveLength(3);
});

test("an item is left alone when another one changes", async () => {
  const { refresher, answer, fetches } = watch(["item", "fb_1"]);
  await answer("first");
  refresher.refreshItems(["fb_2"]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(fetches).toHaveLength(1);
});
