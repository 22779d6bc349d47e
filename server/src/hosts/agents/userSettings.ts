// The little that a driver must know of the user's settings for its program.
import { readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { type Fields, fieldsOf, itemsOf, textOf } from "./fields";
import { isInFolder } from "./turns";

const homeIn = (env: NodeJS.ProcessEnv): string =>
  (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();

/** A file that is missing or broken sets nothing. The program itself reports a broken one. */
function settingsIn(file: string, parse: (text: string) => unknown = parseJson): Fields {
  try {
    return fieldsOf(parse(readFileSync(file, "utf8")));
  } catch {
    return {};
  }
}

function realPathOf(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** The names of the user's MCP servers. Codex takes no other characters in a name. */
export function codexServers(env: NodeJS.ProcessEnv): string[] {
  const file = join(env.CODEX_HOME || join(homeIn(env), ".codex"), "config.toml");
  const { mcp_servers } = settingsIn(file, (text) => getStaticTOMLValue(parseTOML(text)));
  return Object.keys(fieldsOf(mcp_servers)).filter((name) => /^[\w-]+$/.test(name));
}

const inGeminiFolder = (env: NodeJS.ProcessEnv, name: string): string =>
  join(env.GEMINI_CLI_HOME || homeIn(env), ".gemini", name);

/** The files and folders from which Gemini would read the user's policies. */
export function geminiPolicies(env: NodeJS.ProcessEnv): string[] {
  const paths = itemsOf(settingsIn(inGeminiFolder(env, "settings.json")).policyPaths).map(textOf);
  return paths.length > 0 ? paths : [inGeminiFolder(env, "policies")];
}

/** As Gemini decides it: by its variables, its setting, and then the longest rule that covers the folder. */
export function geminiTrusts(folder: string, env: NodeJS.ProcessEnv): boolean {
  if (env.GEMINI_RESTRICTED_MODE === "true" || env.GEMINI_CLI_TRUST_WORKSPACE === "false") return false;
  const { security } = settingsIn(inGeminiFolder(env, "settings.json"));
  if (env.GEMINI_CLI_TRUST_WORKSPACE === "true" || fieldsOf(fieldsOf(security).folderTrust).enabled === false)
    return true;

  const rules = settingsIn(env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || inGeminiFolder(env, "trustedFolders.json"));
  // Outside Linux, Gemini stores its paths in lower case.
  const comparable = (path: string) =>
    process.platform === "linux" ? realPathOf(path) : realPathOf(path).toLowerCase();
  const covers = ([path, level]: [string, unknown]): boolean =>
    isInFolder(comparable(level === "TRUST_PARENT" ? dirname(path) : path), comparable(folder));
  const [, level] =
    Object.entries(rules)
      .filter(covers)
      .sort(([a], [b]) => b.length - a.length)[0] ?? [];
  return level === "TRUST_FOLDER" || level === "TRUST_PARENT";
}
