/** Copies a text that may still be on its way, and says whether the browser allowed it. */
export async function copyText(text: Promise<string>): Promise<boolean> {
  const blob = text.then((arrived) => new Blob([arrived], { type: "text/plain" }));
  // A text that never comes is reported below.
  blob.catch(() => undefined);
  try {
    // Safari allows a write only during the press itself, so the write is given the promise.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return copyByCommand(await text);
  }
}

/** Plain http on a LAN has no clipboard API. */
function copyByCommand(text: string): boolean {
  let isCopied = false;
  function supply(event: ClipboardEvent) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = event.clipboardData !== null;
  }
  document.addEventListener("copy", supply);
  document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return isCopied;
}
