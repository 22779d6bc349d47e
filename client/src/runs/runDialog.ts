// What a person reads before agents start.
import { formatDollars } from "../../../server/src/base/text/amounts";
import { printable, quote, series } from "../../../server/src/base/text/words";
import type { RunSettings, RunState } from "../../../server/src/protocol/run";

export function runDialogText(settings: RunSettings, state: RunState | undefined): string {
  const { agent = "", agentFor = [], setup, check, review, reviewer, allow = [], budget } = settings;
  const base = state?.finished === false ? state.base : undefined;
  const failed = state?.tasks.filter((task) => task.agent === "worker" && task.state === "failed") ?? [];
  const sentences = [
    `Each task gets a worktree and an agent, and its work lands on ${base ?? "the current branch"}${review ? " once you approve it" : ""}.`,
    failed.length > 0 && `The run takes ${series(failed.map(({ id }) => quote(id)))} up again.`,
    "It goes on until you stop it, even if this window closes.",
  ];
  const terms = [
    `Agent: ${agent}`,
    agentFor.length > 0 && `Other agents: ${agentFor.join(", ")}`,
    setup && `Set-up: ${setup}`,
    check ? `Check: ${check}` : "Check: none, so work lands unchecked",
    reviewer && `Reviewer: ${reviewer}`,
    allow.length > 0 && `Agents may also run: ${allow.join(", ")}`,
    budget && `Budget: ${formatDollars(budget)}`,
  ];
  return [sentences.filter(Boolean).join(" "), "", ...terms.flatMap((term) => (term ? printable(term) : []))].join(
    "\n",
  );
}
