// A small Vite, React and Tailwind app as shadcn leaves it, and the real CLI to add to it.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify, stripVTControlCharacters } from "node:util";

const run = promisify(execFile);
const PACKAGES = path.join(import.meta.dirname, "../../node_modules");

export const OWN_PRIMARY = "oklch(0.55 0.2 20)";

const STYLES = `@import "tailwindcss";

@custom-variant dark (&:is(.dark *));

@theme inline {
  --color-primary: var(--primary);
}

:root {
  --radius: 0.625rem;
  --primary: ${OWN_PRIMARY};
}
`;

const MAIN = `import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { SeverityBadge, StatusBadge } from "@/components/loopback-badges";
import { LoopbackWidget } from "@/components/loopback-widget";
import "./index.css";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <StatusBadge status="in_progress" />
    <SeverityBadge severity="p0" className="m-2" />
    <p className="bg-lb-in-progress">A utility</p>
    <LoopbackWidget project="scratch" />
  </StrictMode>,
);
`;

const VITE_CONFIG = `import tailwind from "@tailwindcss/vite";

export default {
  plugins: [tailwind()],
  cacheDir: ".vite",
  resolve: { alias: { "@": "/src" } },
};
`;

function filesFor(hubUrl: string): Record<string, string | object> {
  return {
    "package.json": {
      type: "module",
      dependencies: { react: "^19", "react-dom": "^19", tailwindcss: "^4", vite: "^8" },
    },
    "components.json": {
      style: "new-york",
      rsc: false,
      tsx: true,
      // A base colour would be fetched from shadcn's site.
      tailwind: { config: "", css: "src/index.css", baseColor: "", cssVariables: true },
      aliases: { components: "@/components", utils: "@/lib/utils" },
      registries: { "@loopback": `${hubUrl}/r/{name}.json` },
    },
    "tsconfig.json": {
      compilerOptions: {
        target: "ES2022",
        module: "ESNext",
        moduleResolution: "bundler",
        jsx: "react-jsx",
        types: ["vite/client"],
        paths: { "@/*": ["./src/*"] },
        strict: true,
        skipLibCheck: true,
        noEmit: true,
      },
      include: ["src"],
    },
    "vite.config.js": VITE_CONFIG,
    "index.html":
      '<!doctype html><div id="root"></div><script type="module" src="/src/main.tsx"></script>',
    "src/index.css": STYLES,
    "src/main.tsx": MAIN,
  };
}

export class ShadcnProject {
  readonly root: string;
  private readonly cli: string;

  private constructor(
    private readonly scratch: string,
    private readonly siteUrl: string,
  ) {
    this.root = path.join(scratch, "app");
    this.cli = path.join(scratch, "cli");
  }

  /** `siteUrl` stands in for shadcn's own site, so that the CLI asks nothing of the internet. */
  static async create(scratch: string, hubUrl: string, siteUrl: string): Promise<ShadcnProject> {
    const project = new ShadcnProject(scratch, siteUrl);
    await cp(path.join(import.meta.dirname, "shadcn"), project.cli, { recursive: true });
    await run("npm", ["ci", "--no-audit", "--no-fund", "--prefer-offline"], { cwd: project.cli });

    await mkdir(path.join(project.root, "src"), { recursive: true });
    for (const [name, content] of Object.entries(filesFor(hubUrl))) {
      const text = typeof content === "string" ? content : JSON.stringify(content);
      await writeFile(path.join(project.root, name), text);
    }
    await symlink(PACKAGES, path.join(project.root, "node_modules"));
    return project;
  }

  shadcn(...args: string[]): Promise<string> {
    return this.node(path.join(this.cli, "node_modules/.bin/shadcn"), args);
  }

  /** Runs one of the app's own tools, such as `tsc`. */
  tool(name: string, ...args: string[]): Promise<string> {
    return this.node(path.join(PACKAGES, ".bin", name), args);
  }

  /** Runs one of Vite's servers for as long as `visit` takes. */
  async serve(command: "dev" | "preview", visit: (url: string) => Promise<void>): Promise<void> {
    const args = [path.join(PACKAGES, ".bin/vite"), command, "--host", "127.0.0.1", "--port", "0"];
    const env = { NO_COLOR: "1" };
    const vite = spawn(process.execPath, args, {
      cwd: this.root,
      env,
      stdio: ["pipe", "pipe", "inherit"],
    });
    const closed = once(vite, "close");
    try {
      await visit(
        await new Promise<string>((resolve, reject) => {
          createInterface(vite.stdout).on("line", (line) => {
            const url = /http:\/\/\S+/.exec(line);
            if (url) resolve(url[0]);
          });
          void closed.then(() => reject(new Error(`vite ${command} exited.`)));
        }),
      );
    } finally {
      vite.kill();
      await closed;
    }
  }

  styles(): Promise<string> {
    return readFile(path.join(this.root, "src/index.css"), "utf8");
  }

  private async node(script: string, args: string[]): Promise<string> {
    const env = { HOME: this.scratch, REGISTRY_URL: `${this.siteUrl}/r`, DO_NOT_TRACK: "1" };
    const running = run(process.execPath, [script, ...args], { cwd: this.root, env });
    running.child.stdin?.end();
    const { stdout } = await running.catch((error: Error & { stdout: string }) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return stripVTControlCharacters(stdout);
  }
}
