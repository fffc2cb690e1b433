import { contained } from "../contain.ts";

/** Replaces a method. Each call goes to `around`, which makes the real one by calling `proceed`. */
export function patch<Name extends string, Owner extends Record<Name, (...args: never) => unknown>>(
  owner: Owner,
  name: Name,
  around: (
    proceed: () => ReturnType<Owner[Name]>,
    args: Parameters<Owner[Name]>,
    receiver: Owner,
  ) => ReturnType<Owner[Name]>,
): void {
  // A proxy keeps the method's name and length, and whatever other tools have marked it with.
  owner[name] = new Proxy(owner[name], {
    apply: (original, receiver: Owner, args: Parameters<Owner[Name]>) =>
      around(
        () => Reflect.apply(original, receiver, args) as ReturnType<Owner[Name]>,
        args,
        receiver,
      ),
  });
}

/** Gives a class to put in its place, which shows each new instance to `watch`. */
export function watched<Class extends new (...args: never) => object>(
  original: Class,
  watch: (made: InstanceType<Class>) => void,
): Class {
  return new Proxy(original, {
    construct(...construction) {
      const made = Reflect.construct(...construction) as InstanceType<Class>;
      contained(watch)(made);
      return made;
    },
  });
}
