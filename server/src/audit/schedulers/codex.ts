import { applyEdits, replace } from "../../base/text/edit";
import { quote } from "../../base/text/words";
import { codexHome } from "../agents/codex";
import { isFolder, resolvePath, subfolders } from "../files";
import type { Machine } from "../machine";
import { originAt, passageAt, readRecord, type SavedRecord, UnreadableRecord, unreadableAt } from "../reading/record";
import { parseToml, tomlString } from "../reading/toml";
import { entriesAt, textAt, textsAt, timeAt, valueAt } from "../reading/values";
import { lastStartOf, missedSinceLastStart } from "../schedule/missedRuns";
import { rruleSchedule } from "../schedule/rrule";
import { type Change, fileChange, type SavedTask } from "../task";
import { asRecord, type CodexDatabase, readCodexDatabase, withDatabaseRecords } from "./codexDatabase";
import { type Inventory, type Owner, unreadableTask } from "./owner";

const FILE = "automation.toml";

const parseAutomation: typeof parseToml = (source) => {
  if (source.hasByteOrderMark) throw unreadableAt(source, 0, "it starts with a byte-order mark, which Codex rejects");
  return parseToml(source);
};

/**
 * The stamp must show that the prompt is newer than every run. But it is also the only sign of a resumption, so no run
 * counts as missed before it. While runs are missing, it therefore moves only just past the last start.
 */
const stampOfRepair = (task: SavedTask, now: number): number =>
  missedSinceLastStart(task, now).length > 0 ? Math.max(task.editedAt ?? 0, (lastStartOf(task) ?? 0) + 1) : now;

function changePrompt(record: SavedRecord, prompt: string, updatedAt: number): Change {
  const { text } = record.source;
  const span = record.spanAt(["prompt"]);
  const stamp = record.spanAt(["updated_at"]);
  const written = tomlString(prompt, span ? text.slice(span.start, span.end) : "");
  const edits = [
    span ? replace(span, written) : replace({ start: 0, end: 0 }, `prompt = ${written}\n`),
    ...(stamp && typeof valueAt(record.value, "updated_at") === "number" ? [replace(stamp, `${updatedAt}`)] : []),
  ];
  const inFileEndings = edits.map((edit) =>
    text.includes("\r\n") ? { ...edit, text: edit.text.replaceAll("\n", "\r\n") } : edit,
  );
  return fileChange(record.source, applyEdits(text, inFileEndings), prompt);
}

function taskOf(machine: Machine, record: SavedRecord, id: string, folder: string, database: CodexDatabase): SavedTask {
  const { value, source } = record;
  const editedAt = timeAt(value, "updated_at") ?? machine.stat(source.file)?.modifiedAt;
  const oneFolder = textAt(value, "cwds");
  const destinations = (oneFolder ? [oneFolder] : textsAt(value, "cwds")).map((cwd, index) => ({
    folder: resolvePath(machine, machine.home, cwd),
    at: originAt(record, "cwds", index),
  }));
  const heartbeat = textAt(value, "kind") === "heartbeat";
  const status = textAt(value, "status")?.toUpperCase() ?? "ACTIVE";
  const elsewhere = destinations.length === 0 && (heartbeat || textAt(value, "target", "type") === "project");
  const rule = textAt(value, "rrule") ?? "";
  const change = (prompt: string): Change => changePrompt(record, prompt, stampOfRepair(task, machine.now()));
  const inFile: SavedTask = {
    owner: "codex",
    id,
    name: textAt(value, "name") ?? id,
    state: status === "ACTIVE" ? "active" : "paused",
    at: originAt(record, "id"),
    prompt: passageAt(record, "prompt"),
    saved: { answer: "yes", evidence: `Codex holds it in ${source.file}.` },
    schedule: rruleSchedule(rule, machine.timeZone, timeAt(value, "created_at") ?? editedAt ?? machine.now()),
    scheduleAt: originAt(record, "rrule"),
    destinations,
    launch: {
      agent: "codex",
      model: textAt(value, "model"),
      effort: textAt(value, "reasoning_effort"),
      worktree: textAt(value, "execution_environment") === "worktree",
      unseen: elsewhere ? "its folder is that of a conversation or project which only the app knows" : undefined,
    },
    continuesConversation: heartbeat,
    firesOnlyInConversation: heartbeat,
    folder,
    editedAt,
    evidenceLimits: /^(ACTIVE|PAUSED)$/.test(status)
      ? []
      : [`Its status ${quote(status)} is not one of Codex's, and was taken as paused.`],
    settings: JSON.stringify(entriesAt(value).filter(([key]) => key !== "prompt" && key !== "updated_at")),
    repair: { target: source.file, change },
  };
  const task = withDatabaseRecords(inFile, database);
  return task;
}

function exclusionOf({ value }: SavedRecord): string | undefined {
  const status = textAt(value, "status")?.toUpperCase() ?? "";
  if (["DELETED", "ARCHIVED", "COMPLETED"].includes(status)) return `Its status is ${status}.`;
  return textAt(value, "execution_environment") === "cloud" ? "It is hosted: it runs in Codex's cloud." : undefined;
}

function admit(inventory: Inventory, record: SavedRecord, task: SavedTask): void {
  const reason = exclusionOf(record);
  if (reason) inventory.exclude({ id: task.id, reason, file: record.source.file });
  else inventory.add(task);
}

/** Lists the automations in a folder that Codex does not read. */
function excludeAllIn(machine: Machine, inventory: Inventory, parent: string, reason: string): void {
  for (const folder of subfolders(machine, parent)) {
    const file = machine.path.join(folder, FILE);
    if (machine.stat(file)) inventory.exclude({ id: machine.path.basename(folder), reason, file });
  }
}

function readFolder(
  machine: Machine,
  inventory: Inventory,
  folder: string,
  database: CodexDatabase,
): string | undefined {
  const name = machine.path.basename(folder);
  const file = machine.path.join(folder, FILE);
  if (!machine.stat(file)) {
    excludeAllIn(machine, inventory, folder, "It is archived in a folder that Codex does not read.");
    return undefined;
  }
  const record = readRecord(machine, file, parseAutomation);
  if (record instanceof UnreadableRecord) {
    inventory.add(unreadableTask("codex", "codex", name, record));
    return name;
  }
  const id = textAt(record.value, "id") ?? name;
  const original = machine.path.join(machine.path.dirname(folder), id, FILE);
  if (id !== name && machine.stat(original)) inventory.exclude({ id: name, reason: `It is a copy of "${id}".`, file });
  else admit(inventory, record, taskOf(machine, record, id, folder, database));
  return id;
}

export const codex: Owner = {
  name: "codex",
  async discover(machine, inventory, workspaces) {
    const home = codexHome(machine);
    const root = machine.path.join(home, "automations");
    for (const workspace of workspaces) {
      const copy = machine.path.join(workspace, ".codex", "automations");
      if (isFolder(machine, copy) && machine.realPath(copy) !== machine.realPath(root))
        excludeAllIn(machine, inventory, copy, "No scheduler holds it: Codex reads automations only from its home.");
    }
    if (!isFolder(machine, home)) return;
    inventory.looked(root);
    const database = await readCodexDatabase(machine, home, inventory);
    const filed = new Set(subfolders(machine, root).map((folder) => readFolder(machine, inventory, folder, database)));

    for (const [id, row] of database.rows) {
      if (filed.has(id)) continue;
      const record = asRecord(database, row);
      const file = machine.path.join(root, id, FILE);
      const task = taskOf(machine, record, id, machine.path.dirname(file), database);
      const message = `The app's database holds "${id}", but ${file} is gone, so it may or may not run. Save or delete the task in the app.`;
      admit(inventory, record, {
        ...task,
        saved: { answer: "unknown", evidence: "Only the app's database holds it." },
        schedulerFindings: [{ code: "owner_mismatch", at: task.at, message }],
        repair: "only the app's database holds it, and that is never written",
      });
    }
  },
};
