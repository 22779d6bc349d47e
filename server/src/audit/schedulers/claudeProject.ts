import { applyEdits, replace } from "../../base/text/edit";
import { projectFolders } from "../files";
import type { Machine } from "../machine";
import { parseJson } from "../reading/json";
import { originAt, passageAt, readRecord, type SavedRecord, UnreadableRecord } from "../reading/record";
import { entriesAt, listAt, textAt, timeAt, valueAt } from "../reading/values";
import { cronSchedule } from "../schedule/cron";
import { DAY } from "../schedule/schedule";
import { fileChange, type SavedTask } from "../task";
import { type Owner, unreadableTask } from "./owner";

const LIFETIME = 7 * DAY;

function taskOf(machine: Machine, record: SavedRecord, index: number, project: string): SavedTask {
  const { source } = record;
  const entry = valueAt(record.value, "tasks", index);
  const id = textAt(entry, "id") ?? `task-${index + 1}`;
  const at = originAt(record, "tasks", index, "id");
  const firedAt = timeAt(entry, "lastFiredAt");
  const span = record.spanAt(["tasks", index, "prompt"]);
  const schedule = cronSchedule(textAt(entry, "cron") ?? "", machine.timeZone);
  return {
    owner: "claude",
    id,
    name: id,
    state: "active",
    at,
    prompt: passageAt(record, "tasks", index, "prompt"),
    saved: { answer: "yes", evidence: `Claude holds it in ${source.file}.` },
    schedule: { ...schedule, oneShot: valueAt(entry, "recurring") !== true },
    scheduleAt: originAt(record, "tasks", index, "cron"),
    destinations: [{ folder: project, at }],
    launch: { agent: "claude" },
    continuesConversation: true,
    firesOnlyInConversation: true,
    editedAt: timeAt(entry, "createdAt"),
    history: { runs: firedAt ? [{ at: firedAt, outcome: "fired", evidence: "Claude records no result" }] : [] },
    evidenceLimits: ["It fires only while a Claude conversation is open in its project, which was not checked."],
    settings: JSON.stringify(entriesAt(entry).filter(([key]) => key !== "prompt" && key !== "lastFiredAt")),
    repair: span
      ? {
          target: source.file,
          change: (prompt) =>
            fileChange(source, applyEdits(source.text, [replace(span, JSON.stringify(prompt))]), prompt),
        }
      : "its record has no prompt to replace",
  };
}

function exclusionOf(entry: unknown, now: number): string | undefined {
  if (valueAt(entry, "recurring") !== true)
    return timeAt(entry, "lastFiredAt") ? "It is a one-shot that has fired." : undefined;
  const expiresAt = (timeAt(entry, "createdAt") ?? now) + LIFETIME;
  // Some versions keep a task for longer, and a run after the seventh day proves that this one does.
  const outlived = (timeAt(entry, "lastFiredAt") ?? 0) > expiresAt;
  const expired = valueAt(entry, "permanent") !== true && now > expiresAt && !outlived;
  return expired ? "It has expired: Claude ends a project's recurring task after 7 days." : undefined;
}

export const claudeProject: Owner = {
  name: "claude",
  discover(machine, inventory, workspaces) {
    for (const project of new Set(workspaces.flatMap((workspace) => projectFolders(machine, workspace)))) {
      const file = machine.path.join(project, ".claude", "scheduled_tasks.json");
      if (!machine.stat(file)) continue;
      inventory.looked(file);
      const record = readRecord(machine, file, parseJson);
      if (record instanceof UnreadableRecord) {
        inventory.add(unreadableTask("claude", "claude", "scheduled_tasks.json", record));
        continue;
      }
      listAt(record.value, "tasks").forEach((entry, index) => {
        const task = taskOf(machine, record, index, project);
        const reason = exclusionOf(entry, machine.now());
        if (reason) inventory.exclude({ id: task.id, reason, file });
        else inventory.add(task);
      });
    }
  },
};
