import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import { builtinModules } from "node:module";
import ts from "typescript-eslint";

const shells = ["hosts"];
const forbid = (...patterns) => ({ "no-restricted-imports": ["error", { patterns }] });

export default defineConfig(
  { ignores: ["dist", ".cache", "examples", "test/fixtures"] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.mocha } } },
  {
    files: ["{client,server}/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ["server/src/**"],
    ignores: ["server/src/{bin,index}.ts", ...shells.map((shell) => `server/src/${shell}/**`)],
    rules: {
      ...forbid(
        { regex: `^(\\.\\./)+(${shells.join("|")})/`, message: "Imports run from the shells to the engine." },
        { regex: `^(node:.*|${builtinModules.join("|")})$`, message: "The engine does no I/O and runs in a browser." },
        { regex: "^vscode(-language(server|client))?(/.*)?$", message: "The engine knows no editor." },
      ),
      "no-restricted-globals": ["error", "process", "Buffer", "fetch", "console"],
    },
  },
);
