export type Severity = "error" | "warning" | "info" | "hint";

interface CodeTraits {
  readonly severity: Severity;
  /** As a warning or an error, it makes the claim *available* false. */
  readonly unavailable?: true;
  /** No change of wording cures it: it is an incident, or a matter of the task's settings. */
  readonly cure?: "operations" | "settings";
}

const kinds = {
  task_unreadable: { severity: "error", cure: "settings" },
  prompt_missing: { severity: "error" },
  owner_mismatch: { severity: "warning", cure: "operations" },
  needs_conversation: { severity: "warning" },
  waits_for_user: { severity: "warning" },
  schedule_mismatch: { severity: "warning" },
  open_ended: { severity: "hint" },
  copied_skill: { severity: "hint" },
  stale_prescription: { severity: "hint" },
  schedule_invalid: { severity: "error", cure: "settings" },
  timezone_drift: { severity: "warning", cure: "operations" },
  destination_missing: { severity: "error", unavailable: true, cure: "settings" },
  command_missing: { severity: "error", unavailable: true, cure: "operations" },
  launch_refused: { severity: "error", cure: "settings" },
  effect_not_allowed: { severity: "warning", cure: "settings" },
  path_missing: { severity: "warning", unavailable: true },
  skill_missing: { severity: "warning", unavailable: true },
  skill_disabled: { severity: "warning", unavailable: true },
  skill_invalid: { severity: "warning", unavailable: true },
  skill_ambiguous: { severity: "warning", unavailable: true },
  resource_missing: { severity: "warning", unavailable: true },
  run_failed: { severity: "warning", cure: "operations" },
  run_overdue: { severity: "warning", cure: "operations" },
  limit_exceeded: { severity: "error" },
  agent_judgement: { severity: "info" },
} satisfies Record<string, CodeTraits>;

export type Code = keyof typeof kinds;

export const CODES: Readonly<Record<Code, CodeTraits>> = kinds;

export const isSerious = ({ severity }: { readonly severity: Severity }): boolean =>
  severity === "error" || severity === "warning";
