// Adds the guard to an agent's settings, and takes it out. The rest of the file stays as it is, comments included.
import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { applyEdits, type JSONPath, modify, parse, type ParseError } from "jsonc-parser";
import { quote as shellWords } from "shell-quote";
import { Refusal } from "../../base/refusal";
import { isRecord } from "../../planner";
import { MAX_SETTINGS_BYTES } from "../node/disk";
import { replaceTextFile, writeWholeFile } from "../node/fileWriter";
import { programPath } from "../node/programPath";
import { readTextFile } from "../node/textFile";

const HOOKS = {
  claude: {
    homeVariable: "CLAUDE_CONFIG_DIR",
    file: "settings.json",
    event: "PreToolUse",
    matcher: "Edit|Write|MultiEdit|NotebookEdit",
  },
  codex: { homeVariable: "CODEX_HOME", file: "hooks.json", event: "PreToolUse", matcher: "apply_patch" },
  gemini: { homeVariable: undefined, file: "settings.json", event: "BeforeTool", matcher: "write_file|replace" },
} as const;

export type AgentName = keyof typeof HOOKS;

export interface HookChange {
  file: string;
  changed: boolean;
  /** Present after an install. */
  command?: string;
  warnings: string[];
}

export interface HookPlace {
  readonly agent: AgentName;
  /** The top of the repository whose settings are meant. By default the user's are. */
  readonly project?: string;
}

function settingsFileOf({ agent, project }: HookPlace): string {
  const { homeVariable, file } = HOOKS[agent];
  const moved = project === undefined && homeVariable ? process.env[homeVariable] : undefined;
  return join(moved || join(project ?? homedir(), `.${agent}`), file);
}

const isGuard = (hook: unknown): boolean =>
  isRecord(hook) && typeof hook.command === "string" && /orchplan[^\s/\\]*["']? guard$/.test(hook.command.trim());

/** A repository's settings are shared, so they hold no path of this machine. npx puts a program on the PATH only for now. */
function guardCommand({ project }: HookPlace): string {
  const found = programPath("orchplan");
  if (project !== undefined || (found !== undefined && !found.includes("node_modules"))) return "orchplan guard";
  const script = process.argv[1] ?? "";
  return process.platform === "win32"
    ? `node "${script.replaceAll("\\", "/")}" guard`
    : shellWords([process.execPath, script, "guard"]);
}

function groupsIn(text: string, file: string, event: string): unknown[] {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const hooks = isRecord(settings) ? (settings.hooks ?? {}) : undefined;
  const groups = isRecord(hooks) ? (hooks[event] ?? []) : undefined;
  if (errors.length === 0 && Array.isArray(groups)) return groups;
  throw new Refusal(`${file} is not valid JSON with a list at hooks.${event}, so nothing was changed. Mend it first.`);
}

const hooksOf = (group: unknown): unknown[] => (isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []);

function edited(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = {
    insertSpaces: !indent.includes("\t"),
    tabSize: indent.length,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

async function changeSettings(
  place: HookPlace,
  change: (text: string, groups: unknown[]) => string,
): Promise<HookChange> {
  const file = settingsFileOf(place);
  const before = existsSync(file) ? readTextFile(file, MAX_SETTINGS_BYTES).text : undefined;
  const after = change(before ?? "{}\n", groupsIn(before ?? "", file, HOOKS[place.agent].event));
  const changed = after !== (before ?? "{}\n");
  if (changed) mkdirSync(dirname(file), { recursive: true });
  if (changed) await (before === undefined ? writeWholeFile(file, after) : replaceTextFile(file, before, after));
  return { file, changed, warnings: [] };
}

export async function installGuard(place: HookPlace): Promise<HookChange> {
  const { event, matcher } = HOOKS[place.agent];
  const command = guardCommand(place);
  const change = await changeSettings(place, (text, groups) => {
    const index = groups.findIndex((group) => hooksOf(group).some(isGuard));
    if (index < 0)
      return edited(text, ["hooks", event, groups.length], { matcher, hooks: [{ type: "command", command }] });
    return edited(
      text,
      ["hooks", event, index, "hooks", hooksOf(groups[index]).findIndex(isGuard), "command"],
      command,
    );
  });
  if (place.agent === "codex")
    change.warnings.push("Codex skips a new hook until you trust it: start Codex, and use /hooks.");
  if (place.project !== undefined)
    change.warnings.push(
      "Commit the file, or the worktrees of a run will lack it. The hook needs orchplan on the PATH.",
    );
  return { ...change, command };
}

export function uninstallGuard(place: HookPlace): Promise<HookChange> {
  const { event } = HOOKS[place.agent];
  return changeSettings(place, (text, groups) => {
    const isOursAlone = (group: unknown): boolean => hooksOf(group).length > 0 && hooksOf(group).every(isGuard);
    const { hooks = {} } = (parse(text) ?? {}) as { hooks?: object };
    if (groups.length > 0 && groups.every(isOursAlone))
      return edited(text, Object.keys(hooks).length > 1 ? ["hooks", event] : ["hooks"], undefined);
    const paths = groups.flatMap((group, index): JSONPath[] =>
      isOursAlone(group)
        ? [["hooks", event, index]]
        : hooksOf(group).flatMap((hook, position) =>
            isGuard(hook) ? [["hooks", event, index, "hooks", position]] : [],
          ),
    );
    return paths.reduceRight((result, path) => edited(result, path, undefined), text);
  });
}
