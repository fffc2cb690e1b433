const INBOX_ROUTE = /^\/api\/(asks|checkpoint)(\/[\w-]+)*$/;

/** The panel shows agents' text, so it may reach the inbox and nothing else of the hub. */
export function inboxUrl(server: URL, path: string): URL {
  const url = new URL(path, server);
  if (url.origin !== server.origin || !INBOX_ROUTE.test(url.pathname)) {
    throw new Error(`${path} is not a route of the inbox.`);
  }
  return url;
}
