import { root } from "./project.mjs";
import { wasmBesideBundle } from "./wasm.mjs";

/** Editors, hooks and package managers know these CommonJS names. Each only loads the module of the same name. */
const launcher = (name, shortcut = "") => ({
  stdin: { contents: `#!/usr/bin/env node\n${shortcut} import("./${name}.mjs");` },
  outfile: `dist/${name}.cjs`,
  outdir: undefined,
  bundle: false,
});

/** The guard runs before every edit, and Node's loader of modules would take a quarter of its time. */
const GUARD_SHORTCUT = 'if (process.argv.slice(2).join(" ") === "guard") require("./guard.cjs").guardEdit(); else';

/** When the guard does need the planner, it takes the one copy in the split build. */
const sharedPlanner = {
  name: "shared-planner",
  setup: (build) =>
    build.onResolve({ filter: /\/readEditRules$/ }, () => ({ path: "./editRules.mjs", external: true })),
};

/** esbuild's options for each bundle in `dist/`. */
export const bundles = [
  // One split build, so that all share one copy of the engine, and code behind `import()` is read only when it is used.
  {
    entryPoints: {
      orchplan: "server/src/bin.ts",
      server: "server/src/hosts/lsp/main.ts",
      auditThread: "server/src/hosts/lsp/auditThread.ts",
      runsProcess: "server/src/hosts/lsp/runs/runsProcess.ts",
      cli: "server/src/hosts/cli/main.ts",
      mcp: "server/src/hosts/mcp/main.ts",
      runJob: "server/src/hosts/runJobs/main.ts",
      standIn: "server/src/hosts/runJobs/standIn.ts",
      editRules: "server/src/hosts/guard/readEditRules.ts",
      index: "server/src/index.ts",
    },
    platform: "node",
    mainFields: ["module", "main"],
    format: "esm",
    splitting: true,
    plugins: [wasmBesideBundle],
    // The language server library reads __filename, which a module does not have.
    define: { __filename: "import.meta.url" },
    chunkNames: "chunk-[name]-[hash]",
    outExtension: { ".js": ".mjs" },
    // Bundled CommonJS packages require Node's own modules.
    banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
  },
  {
    entryPoints: { guard: "server/src/hosts/guard/main.ts" },
    platform: "node",
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    plugins: [sharedPlanner],
  },
  launcher("orchplan", GUARD_SHORTCUT),
  launcher("server"),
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
