// Builds dist/. With --types it also writes the library's declarations, which takes most of the time.
import { rmSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { writeExplanations } from "./explanations.mjs";
import { thirdPartyNotices } from "./notices.mjs";
import { installPackages, root } from "./project.mjs";
import { wasmBesideBundle } from "./wasm.mjs";

const { values: flags } = parseArgs({ options: { types: { type: "boolean" } } });
process.chdir(root);

// For `npm install --global GIT-URL`, npm builds in a temporary clone and would install a link to it, then delete it.
const { _PACOTE_NO_PREPARE_: inGitClone, npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (inGitClone && isGlobal === "true" && copies !== "true") {
  console.error("To install orchplan globally from git, add --install-links to the npm command.");
  process.exit(1);
}

// That kind of install, which pre-commit uses, also runs this before any package is there.
installPackages();
const { build } = await import("esbuild");

const common = {
  absWorkingDir: root,
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2023",
  metafile: true,
  logLevel: "warning",
};

const bundles = [
  // One split bundle: the shells share the engine, and what is imported on demand stays unread until then.
  {
    entryPoints: {
      cli: "server/src/cli/main.ts",
      server: "server/src/lsp/main.ts",
      index: "server/src/index.ts",
    },
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    splitting: true,
    plugins: [wasmBesideBundle],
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
  { entryPoints: { "web/server": "server/src/lsp/worker.ts" }, platform: "browser", format: "iife" },
  { entryPoints: { webview: "client/webview/main.tsx" }, platform: "browser", format: "iife" },
];

rmSync("dist", { recursive: true, force: true });
// esbuild has already printed what went wrong.
const results = await Promise.all(bundles.map((bundle) => build({ ...common, ...bundle }))).catch((error) => {
  if (error.errors) process.exit(1);
  throw error;
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", thirdPartyNotices(results.map(({ metafile }) => metafile)));
writeExplanations("docs/diagnostics.md", "dist/diagnostics");

if (flags.types) {
  const { writeDeclarations } = await import("./declarations.mjs");
  writeDeclarations("server/src/index.ts", "dist/types");
}
