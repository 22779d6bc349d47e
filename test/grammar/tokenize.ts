import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import * as oniguruma from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { chooseEditor } from "../../scripts/editor/choose.mjs";
import { root } from "../../scripts/project.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

function grammarsOf(extension) {
  const { grammars } = readJson(join(extension, "package.json")).contributes;
  return grammars.map((grammar) => ({ ...grammar, path: join(extension, grammar.path) }));
}

async function builtInGrammars() {
  const { desktop, codeServer } = await chooseEditor();
  const folder = [
    "../resources/app/extensions",
    "../../Resources/app/extensions",
    "../../lib/vscode/extensions",
    "../../share/code-server/lib/vscode/extensions",
  ]
    .map((path) => join(realpathSync(desktop ?? codeServer), path))
    .find(existsSync);
  return ["markdown-basics", "markdown-math", "prompt-basics"].flatMap((name) => grammarsOf(join(folder, name)));
}

async function tokenizer(grammars, scope) {
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const grammar = await new Registry({
    onigLib: Promise.resolve(oniguruma),
    // As in VS Code: injections into "a" come before those into "a.b".
    getInjections: (host) =>
      host
        .split(".")
        .map((_, index, parts) => parts.slice(0, index + 1).join("."))
        .flatMap((prefix) => grammars.filter(({ injectTo }) => injectTo?.includes(prefix)))
        .map(({ scopeName }) => scopeName),
    async loadGrammar(name) {
      const path = grammars.find(({ scopeName }) => scopeName === name)?.path;
      return path && parseRawGrammar(readFileSync(path, "utf8"), path);
    },
  }).loadGrammar(scope);
  return (text) => {
    let state = INITIAL;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      state = ruleStack;
      return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
    });
  };
}

/** The real editor's grammar for `scope`, alone and with the manifest's injections. */
export async function tokenizers(scope) {
  const builtIn = await builtInGrammars();
  return {
    alone: await tokenizer(builtIn, scope),
    injected: await tokenizer([...builtIn, ...grammarsOf(root)], scope),
  };
}
