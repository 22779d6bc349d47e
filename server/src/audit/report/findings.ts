import { groupBy, nth, unique } from "../../base/collections";
import { memoized } from "../../base/memo";
import { locator } from "../../base/text/positions";
import { series } from "../../base/text/words";
import { wayTo } from "../chain/walk";
import type { TaskFinding } from "../checks/check";
import { CODES, type Severity } from "../checks/codes";
import type { Examination, ExaminedTask } from "../examine";
import type { SourceOwner } from "../ownership";
import { placeOf } from "../reading/passage";
import { keyOf, type SavedTask } from "../task";
import { findingIdMaker } from "./findingIds";
import type { Finding, FindingPlace } from "./model";

const SEVERITIES: readonly Severity[] = ["error", "warning", "info", "hint"];
const LONGEST_WAY = 8;

/** A finding together with the task in which a check made it. */
interface Occurrence {
  readonly task: SavedTask;
  readonly finding: ExaminedTask["findings"][number];
}

function findingOf({ ownership }: Examination, occurrences: readonly Occurrence[]): Omit<Finding, "id"> {
  const { task, finding } = nth(occurrences, 0);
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
    judgedBy: finding.judgedBy,
  };
}

const rankOf = ({ finding }: Occurrence): number => SEVERITIES.indexOf(finding.severity);

function placeKeyOf({ task, finding: { code, at, node, about } }: Occurrence): string {
  return [code, at.source.file, about, ...(node ? [] : [keyOf(task), at.start])].join("\0");
}

/** The occurrences of each finding of the report, in the report's order, with the most severe occurrence first. */
const occurrencesOf = memoized((examination: Examination): Occurrence[][] => {
  const all = examination.tasks.flatMap(({ task, findings }) => findings.map((finding) => ({ task, finding })));
  const groups = groupBy(all, (occurrence) => occurrence.finding.cause ?? placeKeyOf(occurrence));
  return [...groups.values()].map((group) => group.toSorted((a, b) => rankOf(a) - rankOf(b)));
});

function placeIn(finding: Omit<Finding, "id">): FindingPlace {
  const { file, line, column, endLine, endColumn, inPrompt, tasks, taskKeys, sourceOwner, action, skill } = finding;
  return { file, line, column, endLine, endColumn, inPrompt, tasks, taskKeys, sourceOwner, action, skill };
}

function merged(examination: Examination, occurrences: readonly Occurrence[]): Omit<Finding, "id"> {
  const finding = findingOf(examination, occurrences);
  const groups = [...groupBy(occurrences, placeKeyOf).values()];
  if (groups.length === 1) return finding;
  const places = groups.map((group) => placeIn(findingOf(examination, group)));
  const others = places.slice(1).map(({ file, line }) => `${file}:${line}`);
  return { ...finding, message: `${finding.message} It is also named at ${series(unique(others))}.`, places };
}

/** Each finding once, however many tasks, destinations and files meet it, at the worst that it is for any of them. */
export function findingsOf(examination: Examination): Finding[] {
  const idOf = findingIdMaker(examination.machine.digest);
  return occurrencesOf(examination).map((occurrences) => {
    const { task, finding } = nth(occurrences, 0);
    return { id: idOf(task, finding), ...merged(examination, occurrences) };
  });
}

/** Where each finding of a task is among the report's findings. */
export const reportIndexes = (examination: Examination): ReadonlyMap<TaskFinding, number> =>
  new Map(occurrencesOf(examination).flatMap((group, index) => group.map(({ finding }) => [finding, index] as const)));
