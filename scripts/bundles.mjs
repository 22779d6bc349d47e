import { parse } from "node:path";
import { leftTo, wrappedOnce } from "./linking.mjs";
import { root } from "./project.mjs";
import { wasmBesideBundle } from "./wasm.mjs";

/** Libraries that most runs never need, and the files that they wait in. */
const libraries = { yaml: "yaml.cjs", diff: "diff.cjs", "picomatch/posix": "picomatch.cjs" };

const forNode = { platform: "node", mainFields: ["module", "main"] };
const commonJs = { ...forNode, format: "cjs", outExtension: { ".js": ".cjs" } };

/** esbuild's options for each bundle in `dist/`. */
export const bundles = [
  {
    ...commonJs,
    entryPoints: { orchplan: "server/src/bin.ts" },
    plugins: [leftTo({ "./hosts/cli/main": "cli.mjs", "./hosts/lsp/main": "server.cjs" })],
  },
  // An editor waits for the server at every start, and one CommonJS file is the quickest that Node can load.
  {
    ...commonJs,
    entryPoints: { server: "server/src/hosts/lsp/main.ts" },
    plugins: [wrappedOnce("vscode-languageserver"), leftTo({ ...libraries, "../node/audit/requests": "audit.mjs" })],
    // V8 looks up the `\p{…}` of every literal as it reads the file, and those of `new RegExp` only on first use.
    supported: { "regexp-unicode-property-escapes": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict";const moduleUrl=require("node:url").pathToFileURL(__filename);' },
  },
  { ...commonJs, entryPoints: Object.entries(libraries).map(([name, file]) => ({ in: name, out: parse(file).name })) },
  // Split, so that these share the engine, and what is imported on demand stays unread until then.
  {
    ...forNode,
    entryPoints: {
      cli: "server/src/hosts/cli/main.ts",
      index: "server/src/index.ts",
      mcp: "server/src/hosts/mcp/main.ts",
      audit: "server/src/hosts/node/audit/requests.ts",
    },
    format: "esm",
    splitting: true,
    plugins: [wasmBesideBundle, leftTo({ ...libraries, "../../lsp/main": "server.cjs" })],
    // write-file-atomic hashes __filename, which a module does not have.
    define: { __filename: "import.meta.url" },
    chunkNames: "chunk-[name]-[hash]",
    outExtension: { ".js": ".mjs" },
    banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
  },
  { entryPoints: { extension: "client/src/extension.ts" }, platform: "node", format: "cjs", external: ["vscode"] },
  {
    entryPoints: { "web/extension": "client/src/browser.ts" },
    platform: "browser",
    format: "cjs",
    external: ["vscode"],
  },
  // The web extension host starts classic workers only, so this one cannot be split.
  { entryPoints: { "web/server": "server/src/hosts/lsp/worker.ts" }, platform: "browser", format: "iife" },
  { entryPoints: { webview: "client/webview/main.tsx" }, platform: "browser", format: "iife" },
].map((bundle) => ({
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2023",
  metafile: true,
  logLevel: "warning",
  ...bundle,
}));
