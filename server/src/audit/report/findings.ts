import { appendTo, unique } from "../../base/collections";
import { locator } from "../../base/text/positions";
import { wayTo } from "../chain/walk";
import { CODES, type Severity } from "../checks/codes";
import type { Examination, ExaminedTask } from "../examine";
import type { SourceOwner } from "../ownership";
import { placeOf } from "../reading/passage";
import { keyOf, type SavedTask } from "../task";
import type { Finding } from "./model";

const SEVERITIES: readonly Severity[] = ["error", "warning", "info", "hint"];
const LONGEST_WAY = 8;

interface Occurrence {
  readonly task: SavedTask;
  readonly finding: ExaminedTask["findings"][number];
}

function findingOf(
  { ownership }: Examination,
  occurrences: readonly Occurrence[],
  { task, finding }: Occurrence,
): Finding {
  const { code, severity, node, at } = finding;
  const { cure } = CODES[code];
  const owners = unique(
    occurrences.map((occurrence) =>
      occurrence.finding.node ? ownership(occurrence.task, occurrence.finding.node) : "saved-task",
    ),
  );
  // A switch in the agent's settings is nobody's task, and a source that tasks disagree about is shared.
  const shared =
    owners.length > 1 || (code === "skill_disabled" && owners[0] === "saved-task" && at.source.file !== node?.file);
  const sourceOwner: SourceOwner = cure === "operations" ? cure : shared ? "workflow" : (owners[0] ?? "workflow");
  const way = node && wayTo(node).map(({ label }) => label);
  const via = way && way.length > LONGEST_WAY ? [...way.slice(0, 3), "…", ...way.slice(-3)] : way;
  const tasks = unique(occurrences.map((occurrence) => occurrence.task));
  const destinations = unique(occurrences.flatMap((occurrence) => occurrence.finding.destination ?? []));
  const only =
    destinations.length > 0 &&
    destinations.length < task.destinations.length &&
    !finding.message.includes(destinations[0] ?? "");
  return {
    code,
    severity,
    tasks: tasks.map(({ id }) => id),
    taskKeys: tasks.map(keyOf),
    ...placeOf(at),
    sourceOwner,
    action: sourceOwner === "hosted" ? "cite" : sourceOwner !== "saved-task" ? "route" : cure ? "configure" : "repair",
    message:
      finding.message +
      (only ? ` Only in ${destinations.join(", ")}.` : "") +
      (via ? ` Reached by ${via.join(" → ")}.` : ""),
    inPrompt: finding.promptSpan && locator(task.prompt?.text ?? "")(finding.promptSpan),
    skill: node?.skill?.name,
    via,
    destinations: destinations.length > 0 ? destinations : undefined,
  };
}

/** Each fault once, however many tasks and destinations meet it, at the worst that it is for any of them. */
export function findingsOf(examination: Examination): Finding[] {
  const faults = new Map<string, Occurrence[]>();
  for (const { task, findings } of examination.tasks)
    for (const finding of findings) {
      const { code, at, node, about } = finding;
      const identity = [code, at.source.file, about, ...(node ? [] : [keyOf(task), at.start])].join("\0");
      appendTo(faults, identity, { task, finding });
    }
  const rank = ({ finding }: Occurrence) => SEVERITIES.indexOf(finding.severity);
  return [...faults.values()].map((occurrences) =>
    findingOf(
      examination,
      occurrences,
      occurrences.reduce((worst, next) => (rank(next) < rank(worst) ? next : worst)),
    ),
  );
}
