import type { CheckedPlan } from "../analysis";
import { unique } from "../../base/collections";
import type { Placement } from "../schedule/level";
import type { Plan } from "../schedule/plan";
import type { Task } from "../schedule/task";
import { REPAIR_ID, type Triage, type TriageDecision } from "../schedule/triage";
import { warningsOf } from "./orchPlan";

/** The Decision Trace: how the plan came about, one `- name: value` line each. */
export function decisionTrace(plan: CheckedPlan, locator: string): string {
  const { list, top, tasks, omissions, findings, triage } = plan;
  const placements = top.waves.flatMap((wave) => wave.toSorted((a, b) => a.rank - b.rank));
  const leaves = tasks.filter((task) => task.subtasks.length === 0 && !task.done);
  const open = tasks.filter((task) => !task.parent && !task.done);
  const ready = open.filter(
    (task) => (omissions.get(task)?.reason ?? "max_tasks") === "max_tasks" && !plan.graph.hasPrerequisites(task),
  ).length;
  const selected = top.waves[0]?.length ?? 0;
  const picks = placements.slice(0, 3).map((placement) => `${placement.task.id} (${merit(plan, placement)})`);
  const lines = {
    source: `${list.kind} (${locator})`,
    mode: `${triage?.mode ?? list.directives.mode ?? "both"} (max_tasks: ${Number.isFinite(plan.maxTasks) ? plan.maxTasks : "auto"})`,
    triage: triage ? describeTriage(triage) : "none",
    claim: triage ? describeClaim(plan) : "none",
    counts: `leaf=${leaves.length} ready=${ready} blocked=${open.length - ready} in_progress=${triage?.decisions.length ?? leaves.filter(({ state }) => state === "under-way").length}`,
    fanout_possible: ready,
    fanout_selected: selected,
    fanout_left_on_table: ready - selected,
    pick: picks[0] ?? "none",
    next2: picks.slice(1).join("; ") || "none",
    waves: `${top.waves.length} ${top.waves.map((wave, index) => `w${index + 1}[${wave.map(({ task }) => task.id).join(",")}]`).join("; ")}`,
    review: list.directives.review === "off" ? "skipped" : findings.length > 0 ? "warn" : "pass",
    warnings: counted([...warningsOf(plan).keys()]),
    auto_fix: counted(unique(tasks.flatMap(repairsOf))),
  };
  return (
    ["Decision Trace", ...Object.entries(lines).map(([name, value]) => `- ${name}: ${value}`.trimEnd())].join("\n") +
    "\n"
  );
}

const counted = (codes: readonly string[]): string =>
  codes.length > 0 ? `${codes.length} [${codes.join(", ")}]` : "0";

function describeTriage({ mode, decisions }: Triage): string {
  if (mode === "new") return "skipped";
  const describe = ({ id, action, evidence }: TriageDecision): string => {
    if (action === "reopen") return `recommend reopening ${id} (no branch or recent commit names it)`;
    return `${action} ${id} (${evidence ?? "no git history to ask"})`;
  };
  return decisions.map(describe).join("; ") || "none";
}

/** The first wave's slices that nobody has started. The file is the user's to edit. */
function describeClaim({ top }: Plan): string {
  const ids = top.waves[0]?.flatMap(({ task }) => (task.state === "under-way" || task.id === REPAIR_ID ? [] : task.id));
  return ids?.length ? `mark ${ids.join(", ")} in_progress` : "none";
}

function merit({ graph }: Plan, { task, wave }: Placement): string {
  const unlocks = graph.dependantCount(task);
  return [`wave ${wave + 1}`, task.role, unlocks > 0 && `unlocks ${unlocks}`].filter(Boolean).join(", ");
}

function repairsOf({ id, claimedId, source, agent, scope, dependsOn, relatedTo }: Task): string[] {
  const repairs = {
    dep_alias: [...dependsOn, ...relatedTo].some(({ isAlias }) => isAlias),
    scope_normalize: scope.entries.some(({ token, path }) => token && token.value !== path),
    scope_infer: scope.origin === "text" || scope.origin === "subtasks",
    downgrade: source.agent?.value === "orchestrator" && agent === "worker",
    unique_id: id !== claimedId,
  };
  return Object.entries(repairs).flatMap(([name, applied]) => (applied ? name : []));
}
