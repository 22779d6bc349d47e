// The real agents, each from the tests' own install, with a scratch home and a dummy key, in a network of its own.
import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import { onPath } from "../../../scripts/programs.mjs";
import { installClaude } from "../audit/claude";
import { npmPackage } from "../installed";
import { needing } from "../requirements";
import { folderWith } from "../scratch";
import { scriptedModel } from "./scriptedModel";

const PORT = 8471;
const MODEL_URL = `http://127.0.0.1:${PORT}`;
const PLATFORM = `${process.platform}-${process.arch}`;
const UNSHARE = ["unshare", "--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])];

export const needingOwnNetwork = needing({
  "unshare --net": spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "true"]).status === 0,
});

/** A file of a package from the agent's makers. */
const installed = (name: string, version: string, file: string) => join(npmPackage(`${name}@${version}`), name, file);

const CODEX_CONFIG = `model = "gpt-5.5"
model_provider = "scripted"
[analytics]
enabled = false
[sandbox_workspace_write]
exclude_slash_tmp = true
exclude_tmpdir_env_var = true
[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_URL}/v1"
env_key = "SCRIPTED_KEY"
request_max_retries = 0
stream_max_retries = 0
`;

const OPENCODE_CONFIG = {
  model: "scripted/model",
  autoupdate: false,
  provider: {
    scripted: {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${MODEL_URL}/v1`, apiKey: "dummy" },
      models: { model: {} },
    },
  },
};

/** `login` is what a test leaves out to have none. */
const AGENTS = {
  claude: {
    program: () => [installClaude()],
    env: { ANTHROPIC_BASE_URL: MODEL_URL, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    login: { ANTHROPIC_API_KEY: "dummy" },
  },
  codex: {
    program: () => [process.execPath, require.resolve("@openai/codex/bin/codex.js")],
    files: () => ({ ".codex/config.toml": CODEX_CONFIG }),
    login: { SCRIPTED_KEY: "dummy" },
  },
  gemini: {
    program: () => [process.execPath, installed("@google/gemini-cli", "0.72.0", "bundle/gemini.js")],
    files: (trusted) => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
      ".gemini/trustedFolders.json": JSON.stringify(trusted ? { [trusted]: "TRUST_FOLDER" } : {}),
    }),
    env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL },
    login: { GEMINI_API_KEY: "dummy" },
  },
  opencode: {
    name: "acp:opencode acp",
    program: () => [installed(`opencode-${PLATFORM}`, "1.19.5", "bin/opencode")],
    files: () => ({ ".config/opencode/opencode.json": JSON.stringify(OPENCODE_CONFIG) }),
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_PERMISSION: '{"edit":"ask","bash":"ask"}',
      npm_config_offline: "true",
    },
  },
  copilot: {
    name: "acp:copilot --acp",
    program: () => [installed(`@github/copilot-${PLATFORM}`, "1.0.102", "copilot")],
    env: { COPILOT_OFFLINE: "true", COPILOT_PROVIDER_BASE_URL: `${MODEL_URL}/v1`, COPILOT_MODEL: "scripted" },
    login: { COPILOT_PROVIDER_API_KEY: "dummy" },
  },
};

/** The PATH has only what is named here, so that no agent which the machine has can be found. */
const TOOLS = ["git", "sh", "bash", "env", "cat", "ls", "rm", "mkdir", "touch", "grep", "sleep", "ps", "uname"];

/**
 * `env` is the whole environment for OrchPlan or a turn, and `noLogin` over it takes the key away. `name` is for
 * `--agent`. `trusted` is the checkout that Gemini's user trusts. The model answers from this process, so whatever
 * starts the agent must not block it.
 */
export async function realAgent(key: keyof typeof AGENTS, { trusted = undefined } = {}) {
  const { name = key, program, files, env, login } = AGENTS[key];
  const [model, home, bin] = [await scriptedModel(), folderWith(files?.(trusted)), folderWith()];
  symlinkSync(process.execPath, join(bin, "node"));
  for (const tool of TOOLS) symlinkSync(onPath(tool), join(bin, tool));
  const sealed = [
    onPath("unshare"),
    ...UNSHARE.slice(1),
    process.execPath,
    join(__dirname, "sealed.mjs"),
    model.socket,
    String(PORT),
  ];
  writeFileSync(join(bin, key), `#!/bin/sh\nexec ${quote([...sealed, ...program()])} "$@"\n`, { mode: 0o755 });
  // Gemini leaves reports in the temporary folder, and Codex minds a home that lies in it.
  const TMPDIR = folderWith();
  return {
    name,
    model,
    home,
    env: { HOME: home, TMPDIR, PATH: bin, SHELL: join(bin, "bash"), ...env, ...login },
    noLogin: Object.fromEntries(Object.keys(login ?? {}).map((variable) => [variable, undefined])),
  };
}
