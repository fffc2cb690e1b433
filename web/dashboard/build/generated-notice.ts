import path from "node:path";
import type { Plugin } from "vite";

const NOTICE = "generated; do not edit. Built from web/dashboard by `npm run build`.";

const COMMENTS: Record<string, string> = {
  ".js": `/* ${NOTICE} */`,
  ".css": `/* ${NOTICE} */`,
  ".html": `<!-- ${NOTICE} -->`,
  ".svg": `<!-- ${NOTICE} -->`,
  ".txt": `<!-- ${NOTICE} -->`,
};

/** Opens each built file with a notice, because these files are committed. */
export function generatedNotice(): Plugin {
  return {
    name: "loopback:generated-notice",
    generateBundle: {
      order: "post",
      handler(_options, bundle) {
        for (const file of Object.values(bundle)) {
          const comment = COMMENTS[path.extname(file.fileName)];
          if (!comment) this.error(`No comment syntax is known for ${file.fileName}.`);
          if (file.type === "chunk") file.code = `${comment}\n${file.code}`;
          else file.source = `${comment}\n${Buffer.from(file.source).toString()}`;
        }
      },
    },
  };
}
