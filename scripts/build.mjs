import { build } from "esbuild";
import { rmSync } from "node:fs";

const common = { bundle: true, minify: true, target: "es2023", logLevel: "warning" };

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  // One split bundle: the shells share the engine, and what is imported on demand stays unread until then.
  build({
    ...common,
    entryPoints: { cli: "server/src/cli/main.ts", server: "server/src/lsp/main.ts" },
    outdir: "dist",
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    outExtension: { ".js": ".mjs" },
    banner: { js: 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);' },
  }),
]);
