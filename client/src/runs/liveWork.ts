// Reads what the agents are doing. It is read here, so that it costs the language server and git nothing.
import { tailOf } from "../../../server/src/hosts/process/logs";
import { presentActivityOf, readActivity } from "../../../server/src/hosts/runs/activity";
import { logOf, readJournal } from "../../../server/src/hosts/runs/store";
import type { LiveWork } from "../../../server/src/protocol/runBoard";
import { addUsage } from "../../../server/src/runner/journal";

const ACTIVITY_BYTES = 48_000;
const MOST_LINES = 150;

/** `folder` is the run's own. */
export function liveWorkOf(folder: string, id: string | undefined): LiveWork {
  const journal = readJournal(folder);
  const entries = [...(journal?.tasks.values() ?? [])].filter(({ presence }) => presence === "listed");
  let usage = journal?.usage;
  const turns = entries
    .filter(({ phase }) => phase.kind === "working" || phase.kind === "judging")
    .map(({ id, key, dialogue }) => {
      const present = presentActivityOf(folder, key);
      usage = addUsage(usage, present.usage);
      return { id, activity: present.activity, usage: addUsage(dialogue.usage, present.usage) };
    });
  const asked = entries.find((entry) => entry.id === id);
  const task = asked && {
    id: asked.id,
    activity: readActivity(folder, asked.key, -ACTIVITY_BYTES).lines.slice(-MOST_LINES),
    log: tailOf(logOf(folder, asked.key)),
  };
  return { turns, usage, task };
}
