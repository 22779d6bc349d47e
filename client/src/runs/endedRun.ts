import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { Refusal } from "../../../server/src/base/refusal";
import { worktreeOf } from "../../../server/src/hosts/git/repository";
import { planKeyIn, planKeyOf } from "../../../server/src/hosts/lsp/runs/planKey";
import { endedRuns } from "../../../server/src/hosts/runs/store";
import type { KeptWork } from "../../../server/src/protocol/run";
import { pathOf, type PlanAddress } from "./knownRuns";

/** The last run of a plan that has ended, with the work that it left and that is still there. It asks git nothing. */
export function endedRunOf({ uri, list }: PlanAddress): { root: string; kept: KeptWork[] } | undefined {
  const path = pathOf(uri);
  const commonFolder = path === undefined ? undefined : worktreeOf(dirname(path))?.commonFolder;
  if (path === undefined || commonFolder === undefined) return undefined;
  const planKey = planKeyOf(path)?.planKey;
  try {
    for (const { journal } of endedRuns(commonFolder)) {
      if (planKeyIn(commonFolder, journal.file) !== planKey || journal.list !== list + 1) continue;
      const kept = (journal.kept ?? []).filter(({ worktree }) => worktree === undefined || existsSync(worktree));
      return { root: journal.root, kept };
    }
  } catch (error) {
    // A damaged history must not keep the board from showing the plan.
    if (!(error instanceof Refusal)) throw error;
  }
  return undefined;
}
