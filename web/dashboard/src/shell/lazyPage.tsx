import type { ComponentType } from "react";
import { Loading } from "../ui/Loading.tsx";
import { createStore, useStore } from "../ui/store.ts";

/**
 * A page whose code is fetched when it is first shown, or on `preload`. Unlike `React.lazy`, it
 * never holds a placeholder on screen once the code is there.
 */
export function lazyPage<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const outcome = createStore<ComponentType<Props> | Error | undefined>(undefined);
  let loading: Promise<void> | undefined;

  function preload(): void {
    loading ??= load().then(outcome.set, outcome.set);
  }

  function Page(props: Props) {
    const Loaded = useStore(outcome);
    if (Loaded instanceof Error) throw Loaded;
    if (Loaded) return <Loaded {...props} />;
    preload();
    return <Loading />;
  }

  return { Page, preload };
}
