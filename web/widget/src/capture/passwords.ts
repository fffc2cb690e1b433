import { listen } from "../contain.ts";

const MOST_REMEMBERED = 20;

/** Watches what is typed as a password, only so that it can be masked. Nothing is stored. */
export function watchPasswords(): () => string[] {
  // A field stays secret after a "show password" button makes it plain text.
  const fields = new WeakSet<EventTarget>();
  // Earlier attempts are remembered too: an answer may echo one after the field was cleared.
  const entered: string[] = [];
  let beingTyped = "";

  const remember = (password: string) => {
    if (!password || entered.includes(password)) return;
    if (entered.push(password) > MOST_REMEMBERED) entered.shift();
  };

  const onField = (event: Event) => {
    const [field] = event.composedPath();
    if (!(field instanceof HTMLInputElement)) return;
    if (field.type === "password" || field.autocomplete.includes("password")) fields.add(field);
    if (!fields.has(field)) return;
    // One key more or less is the same attempt. Anything else leaves the last one behind.
    const isSameAttempt = field.value.startsWith(beingTyped.slice(0, -1));
    if (!isSameAttempt || event.type === "focusin") remember(beingTyped);
    beingTyped = field.value;
  };
  listen(window, "focusin", onField, { capture: true });
  listen(window, "input", onField, { capture: true });

  // The widget may have loaded after the person typed.
  for (const field of document.querySelectorAll<HTMLInputElement>("input[type=password]")) {
    fields.add(field);
    remember(field.value);
  }
  return () => [beingTyped, ...entered];
}
