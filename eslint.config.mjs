import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig } from "eslint/config";
import globals from "globals";
import { builtinModules } from "node:module";
import ts from "typescript-eslint";

/** For each folder of `server/src`, the folders that it may not import. */
const FORBIDDEN = {
  base: ["planner", "runner", "audit", "drawing", "protocol", "hosts"],
  drawing: ["planner", "runner", "audit", "hosts"],
  protocol: ["planner", "runner", "drawing", "hosts"],
  planner: ["runner", "audit", "hosts"],
  runner: ["audit", "hosts"],
  audit: ["planner", "runner", "hosts"],
};

/** For each job, the files by which hosts and the client may enter it. */
const ENTRY_MODULES = {
  planner: ["index.ts", ...["editing", "output", "preview", "project", "drafting"].map((part) => `${part}/index.ts`)],
  runner: ["index.ts", "journal.ts", "editRules.ts", "display.ts", "report/index.ts"],
  audit: ["index.ts", "display.ts"],
};

const layers = Object.entries(FORBIDDEN).flatMap(([layer, others]) =>
  others.map((other) => ({
    target: `server/src/${layer}`,
    from: `server/src/${other}`,
    message: `${layer}/ may not import ${other}/; see docs/architecture.md.`,
  })),
);

const doors = Object.entries(ENTRY_MODULES).map(([job, entries]) => ({
  target: ["client", "server/src/hosts", "server/src/protocol", "server/src/index.ts"],
  from: `server/src/${job}`,
  except: entries,
  message: `Import ${job}/ through one of its entry modules: ${entries.join(", ")}.`,
}));

const extensions = [".ts", ".tsx", ".mjs", ".js", ".json"];

export default defineConfig(
  { ignores: ["dist", ".cache", "examples", "test/fixtures"] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.mocha } } },
  {
    files: ["{client,server}/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [createNodeResolver({ extensions })],
    },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }],
      "import-x/no-restricted-paths": ["error", { basePath: import.meta.dirname, zones: [...layers, ...doors] }],
    },
  },
  {
    files: Object.keys(FORBIDDEN).map((layer) => `server/src/${layer}/**`),
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: `^(node:.*|${builtinModules.join("|")})$`,
              message: "The engine does no I/O and runs in a browser.",
            },
            { regex: "^vscode(-language(server|client))?(/.*)?$", message: "The engine knows no editor." },
          ],
        },
      ],
      "no-restricted-globals": ["error", "process", "Buffer", "fetch", "console"],
    },
  },
);
