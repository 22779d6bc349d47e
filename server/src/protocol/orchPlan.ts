/** OrchPlan v1, as other programs receive it. This file imports nothing, since the library publishes it. */
export interface OrchPlan {
  schema_version: 1;
  kind: "OrchPlan";
  created_at: string;
  source: { kind: string; locator: string };
  cap: number | "auto";
  /** The scheduled tasks, in source order. */
  tasks: PlannedTask[];
  waves: Wave[];
  integration: { boundary: "patch-first"; order: string[]; conflict_policy: "rebase-author" };
  unscheduled?: UnscheduledTask[];
  /** One for each code, with the ids that it concerns: `missing_scope: [docs]`. */
  warnings: string[];
}

export interface Wave {
  id: string;
  tasks: string[];
}

export interface PlannedTask {
  id: string;
  title: string;
  description?: string;
  workstream?: string;
  role?: string;
  parallelism_impact?: string;
  agent: "worker" | "orchestrator";
  scope: string[];
  location?: string[];
  validation?: string[];
  depends_on: string[];
  related_to?: string[];
  subtasks: PlannedTask[];
  /** An orchestrator's own waves. */
  waves?: Wave[];
}

export interface UnscheduledTask extends Omit<PlannedTask, "subtasks" | "waves"> {
  reason: "unknown_deps" | "cycle" | "blocked_task" | "max_tasks" | "done" | "held";
  subtasks: UnscheduledTask[];
}
