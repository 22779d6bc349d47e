import { Refusal } from "../../base/refusal";
import { claudeHome } from "../agents/claude";
import { attempt, configuredFolder, isFolder, resolvePath, subfolders } from "../files";
import { LIMITS } from "../limits";
import type { Machine } from "../machine";
import { bodyStartOf } from "../reading/frontMatter";
import { parseJson } from "../reading/json";
import { standingFor, verbatim } from "../reading/passage";
import { originAt, readRecord, type SavedRecord, UnreadableRecord } from "../reading/record";
import { entriesAt, type Key, listAt, textAt, timeAt, valueAt } from "../reading/values";
import { cronSchedule } from "../schedule/cron";
import { oneShotAt, type Schedule } from "../schedule/schedule";
import { repairInFile, type SavedTask } from "../task";
import { type Owner, unreadableTask } from "./owner";

const COWORK = "local-agent-mode-sessions";
const STAMPS = ["lastRunAt", "lastScheduledFor", "nextRunAt"];

function dataFolders(machine: Machine): string[] {
  const { env, path } = machine;
  const packages = path.join(configuredFolder(machine, env.LOCALAPPDATA, "AppData", "Local"), "Packages");
  return [
    path.join(machine.home, "Library", "Application Support"),
    configuredFolder(machine, env.XDG_CONFIG_HOME, ".config"),
    configuredFolder(machine, env.APPDATA, "AppData", "Roaming"),
    // Windows gives an app from its store a private copy of AppData.
    ...machine
      .list(packages)
      .filter(({ name }) => name.startsWith("Claude_"))
      .map(({ name }) => path.join(packages, name, "LocalCache", "Roaming")),
  ].map((folder) => path.join(folder, "Claude"));
}

function registries(machine: Machine): string[] {
  const files = dataFolders(machine)
    .flatMap((data) => ["claude-code-sessions", COWORK].map((kind) => machine.path.join(data, kind)))
    .flatMap((sessions) => subfolders(machine, sessions))
    .flatMap((account) => subfolders(machine, account))
    .map((folder) => machine.path.join(folder, "scheduled-tasks.json"))
    .filter((file) => machine.stat(file));
  return [...new Map(files.map((file) => [machine.realPath(file), file])).values()];
}

function scheduleOf(entry: unknown, timeZone: string): Schedule {
  const expression = textAt(entry, "cronExpression");
  const fireAt = timeAt(entry, "fireAt");
  if (expression) return cronSchedule(expression, timeZone);
  return fireAt ? oneShotAt(fireAt, timeZone) : { rule: "", words: "on demand", timeZone };
}

function promptFileOf(machine: Machine, entry: unknown, id: string, cowork: boolean): string {
  const named = textAt(entry, "filePath");
  const usual = machine.path.join(claudeHome(machine), "scheduled-tasks", id, "SKILL.md");
  const coworks = machine.path.join(machine.home, "Documents", "Claude", "Scheduled", id, "SKILL.md");
  return named ? resolvePath(machine, machine.home, named) : cowork && machine.stat(coworks) ? coworks : usual;
}

function taskOf(machine: Machine, registry: SavedRecord, keys: Key[], id: string): SavedTask {
  const entry = valueAt(registry.value, ...keys);
  const cowork = registry.source.file.includes(COWORK);
  const file = promptFileOf(machine, entry, id, cowork);
  const cwd = textAt(entry, "cwd");
  const firedAt = timeAt(entry, "lastRunAt");
  const at = originAt(registry, ...keys, "id");
  const task: SavedTask = {
    owner: "claude",
    id,
    name: textAt(entry, "displayName") ?? id,
    state: valueAt(entry, "enabled") === false ? "paused" : "active",
    at,
    saved: { answer: "yes", evidence: `The Claude app schedules ${file}.` },
    schedule: scheduleOf(entry, machine.timeZone),
    scheduleAt: originAt(registry, ...keys, "cronExpression"),
    destinations: cwd
      ? [{ folder: resolvePath(machine, machine.home, cwd), at: originAt(registry, ...keys, "cwd") }]
      : [],
    launch: {
      agent: "claude",
      model: textAt(entry, "model"),
      permissionMode: textAt(entry, "permissionMode"),
      allowedTools: listAt(entry, "approvedPermissions").flatMap((approved) => textAt(approved, "toolName") ?? []),
      worktree: valueAt(entry, "useWorktree") === true,
      unseen: cowork ? "a Cowork task loads the account's skills, not this machine's" : undefined,
      withoutLocalSkills: cowork,
    },
    folder: machine.path.dirname(file),
    editedAt: machine.stat(file)?.modifiedAt,
    history: {
      runs: firedAt ? [{ at: firedAt, outcome: "fired", evidence: "the app stamps skipped runs too" }] : [],
      records: "last",
      activeSince: timeAt(entry, "createdAt"),
    },
    settings: JSON.stringify(entriesAt(entry).filter(([key]) => !STAMPS.includes(key))),
    repair: `${file} cannot be read`,
  };
  if (!machine.stat(file)) return { ...task, prompt: standingFor("", at), lostPromptFile: file };
  const source = attempt(() => machine.read(file, LIMITS.textBytes));
  if (source instanceof Refusal)
    return unreadableTask("claude", "claude", id, new UnreadableRecord(source.message, at));
  const front = bodyStartOf(source.text);
  const start = front === 0 ? 0 : front + (/^(\r?\n)*/.exec(source.text.slice(front))?.[0].length ?? 0);
  return {
    ...task,
    prompt: verbatim(source, start),
    settings: task.settings + source.text.slice(0, front).trim(),
    repair: repairInFile(source, start),
  };
}

export const claudeDesktop: Owner = {
  name: "claude",
  discover(machine, inventory) {
    const held = new Set<string>();
    let qualifier = "";
    for (const file of registries(machine)) {
      inventory.looked(file);
      const registry = readRecord(machine, file, parseJson);
      if (registry instanceof UnreadableRecord) {
        inventory.add(unreadableTask("claude", "claude", "scheduled-tasks.json", registry));
        inventory.limit(`The Claude app's tasks in ${file} were not seen: ${registry.message}.`);
        qualifier = " that can be read";
        continue;
      }
      // The registry is undocumented, so its list is known by its shape rather than its name.
      const lists = Array.isArray(registry.value) ? [[]] : entriesAt(registry.value).map(([key]) => [key]);
      for (const list of lists)
        listAt(registry.value, ...list).forEach((entry, index) => {
          const id = textAt(entry, "id");
          if (id === undefined && textAt(entry, "cronExpression"))
            inventory.limit(`A task in ${file} has no id, so its prompt was not found.`);
          if (id === undefined) return;
          held.add(id);
          inventory.add(taskOf(machine, registry, [...list, index], id));
        });
    }

    const prompts = machine.path.join(claudeHome(machine), "scheduled-tasks");
    if (isFolder(machine, prompts)) inventory.looked(prompts);
    for (const folder of subfolders(machine, prompts)) {
      const [id, file] = [machine.path.basename(folder), machine.path.join(folder, "SKILL.md")];
      if (!held.has(id) && machine.stat(file))
        inventory.exclude({
          id,
          reason: `No scheduler holds it: no registry of the Claude app${qualifier} lists it.`,
          file,
        });
    }
  },
};
