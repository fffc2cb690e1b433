import * as vscode from "vscode";

/** The page can connect to nothing: its requests go through the extension host. */
export function pageHtml(webview: vscode.Webview, folder: vscode.Uri): string {
  const url = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, file)).toString();
  const policy = [
    "default-src 'none'",
    `script-src ${webview.cspSource}`,
    `style-src ${webview.cspSource}`,
    "img-src blob:",
    "worker-src blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Loopback</title>
    <link rel="stylesheet" href="${url("panel.css")}" />
    <script type="module" src="${url("panel.js")}"></script>
  </head>
  <body>
    <main id="root"></main>
  </body>
</html>`;
}
