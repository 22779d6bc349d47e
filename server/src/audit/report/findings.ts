import { appendTo, unique } from "../../base/collections";
import { locator } from "../../base/text/positions";
import { wayTo } from "../chain/walk";
import { CODES, type Severity } from "../checks/codes";
import type { Examination, Examined } from "../examine";
import type { SourceOwner } from "../ownership";
import { placeOf } from "../reading/passage";
import { keyOf, type SavedTask } from "../task";
import type { Finding } from "./model";

const SEVERITIES: readonly Severity[] = ["error", "warning", "info", "hint"];
const LONGEST_WAY = 8;

interface Meeting {
  readonly task: SavedTask;
  readonly problem: Examined["problems"][number];
}

function findingOf({ ownership }: Examination, meetings: readonly Meeting[], { task, problem }: Meeting): Finding {
  const { code, severity, node, at } = problem;
  const { cure } = CODES[code];
  const owners = unique(
    meetings.map((meeting) => (meeting.problem.node ? ownership(meeting.task, meeting.problem.node) : "saved-task")),
  );
  // A switch in the agent's settings is nobody's task, and a source that tasks disagree about is shared.
  const shared =
    owners.length > 1 || (code === "skill_disabled" && owners[0] === "saved-task" && at.source.file !== node?.file);
  const sourceOwner: SourceOwner = cure === "operations" ? cure : shared ? "workflow" : (owners[0] ?? "workflow");
  const way = node && wayTo(node).map(({ label }) => label);
  const via = way && way.length > LONGEST_WAY ? [...way.slice(0, 3), "…", ...way.slice(-3)] : way;
  const tasks = unique(meetings.map((meeting) => meeting.task));
  const destinations = unique(meetings.flatMap((meeting) => meeting.problem.destination ?? []));
  const only =
    destinations.length > 0 &&
    destinations.length < task.destinations.length &&
    !problem.message.includes(destinations[0] ?? "");
  return {
    code,
    severity,
    tasks: tasks.map(({ id }) => id),
    taskKeys: tasks.map(keyOf),
    ...placeOf(at),
    sourceOwner,
    action: sourceOwner === "hosted" ? "cite" : sourceOwner !== "saved-task" ? "route" : cure ? "configure" : "repair",
    message:
      problem.message +
      (only ? ` Only in ${destinations.join(", ")}.` : "") +
      (via ? ` Reached by ${via.join(" → ")}.` : ""),
    inPrompt: problem.promptSpan && locator(task.prompt?.text ?? "")(problem.promptSpan),
    skill: node?.skill?.name,
    via,
    destinations: destinations.length > 0 ? destinations : undefined,
  };
}

/** Each fault once, however many tasks and destinations meet it, at the worst that it is for any of them. */
export function findingsOf(examination: Examination): Finding[] {
  const faults = new Map<string, Meeting[]>();
  for (const { task, problems } of examination.tasks)
    for (const problem of problems) {
      const { code, at, node, about } = problem;
      const identity = [code, at.source.file, about, ...(node ? [] : [keyOf(task), at.start])].join("\0");
      appendTo(faults, identity, { task, problem });
    }
  const rank = ({ problem }: Meeting) => SEVERITIES.indexOf(problem.severity);
  return [...faults.values()].map((meetings) =>
    findingOf(
      examination,
      meetings,
      meetings.reduce((worst, next) => (rank(next) < rank(worst) ? next : worst)),
    ),
  );
}
