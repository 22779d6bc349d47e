import { existsSync } from "node:fs";
import { join } from "node:path";
import { printable, quote, series } from "../../base/text/words";
import type { EditRules } from "../../runner/editRules";
import { isByHand, openWorkOf } from "../../runner/journal";
import { pathFrom, realPathOf, type Worktree, worktreesAbove } from "../git/repository";
import { ownerOf } from "../runs/store";
import type { Edits, FileEdit } from "./hookInput";

type Owner = NonNullable<ReturnType<typeof ownerOf>> & { readonly worktree: Worktree };

/** The unfinished task whose worktree holds a path. A submodule is part of the worktree around it. */
function ownerAt(path: string): Owner | undefined {
  for (const worktree of worktreesAbove(path)) {
    const owner = ownerOf(worktree);
    if (owner && openWorkOf(owner.task)) return { ...owner, worktree };
  }
  return undefined;
}

/** What to tell the agent, if any of the edits must not be made. */
export async function reasonToDeny({ cwd, files }: Edits): Promise<string | undefined> {
  const worker = files.length > 0 ? ownerAt(cwd) : undefined;
  const reasons: string[] = [];
  for (const edit of files) {
    const reason = await reasonAgainst({ ...edit, path: realPathOf(edit.path) }, worker);
    if (reason !== undefined) reasons.push(printable(reason));
  }
  return reasons.length > 0 ? reasons.join("\n") : undefined;
}

async function reasonAgainst(edit: FileEdit, worker: Owner | undefined): Promise<string | undefined> {
  // An agent that stands elsewhere may work for a task by absolute paths, and is then held to that task's scope.
  const owner = worker ?? ownerAt(edit.path);
  if (!owner) return undefined;
  const { worktree, task, journal } = owner;
  const checkout = [...worktreesAbove(edit.path)].find(({ commonFolder }) => commonFolder === worktree.commonFolder);
  if (!checkout) return undefined;
  const fromTop = pathFrom(checkout.top, edit.path);
  if (checkout.top !== worktree.top)
    return `OrchPlan stopped this edit: ${edit.path} is in another checkout. Task ${quote(task.id)} works in ${worktree.top}, so edit ${join(worktree.top, fromTop)} instead.`;

  const [{ rulesOfTask }, { claimVerdict, differsOnlyInTicks, strayFinder }] = await Promise.all([
    import("./rules"),
    import("../../runner/editRules"),
  ]);
  const root = join(worktree.top, journal.root);
  const path = pathFrom(root, edit.path);
  const files = { exists: (each: string) => existsSync(join(root, each)), list: () => [] };
  // The runner reads the agent's claims at its end, and sends back what is not claimed.
  const isDriven = !isByHand(task.phase);
  const wouldBeGranted = (rules: EditRules): boolean => isDriven && claimVerdict(rules, files, path) === "granted";
  const passesAnyway = (rules: EditRules): boolean =>
    !strayFinder({ ...rules, isEnforced: true }, files)(path) || wouldBeGranted(rules);
  const rules = await rulesOfTask(worktree.commonFolder, owner, task.key, passesAnyway);
  const stray = rules && strayFinder(rules, files)(path);
  if (!stray || wouldBeGranted(rules)) return undefined;
  const texts = rules.planFiles.includes(path) ? edit.texts() : undefined;
  if (texts && differsOnlyInTicks(...texts)) return undefined;
  // What git ignores never lands, so it is no stray.
  const { askGit } = await import("../git/git");
  if (askGit(worktree.top, "check-ignore", "--quiet", "--", fromTop) !== undefined) return undefined;

  const allowed = [
    ...rules.grants.flatMap(({ included }) => included),
    ...rules.claims,
    ...rules.shared,
    ...rules.recordFiles,
  ];
  const limit = rules.isEnforced ? `Change only ${series(allowed, "and", 20)}.` : "Leave it alone.";
  return `OrchPlan stopped this edit: ${path} is outside the scope of task ${quote(task.id)}. ${stray.text} ${limit} If the task cannot be done without this file, stop, and end your message with the lines "Needs: ${path} - " and the reason, and "Outcome: blocked".`;
}
