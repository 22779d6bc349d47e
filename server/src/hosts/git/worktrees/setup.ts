// Runs the user's commands in a worktree, and keeps its set-up fresh.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import picomatch from "picomatch";
import { unique } from "../../../base/collections";
import { isLockfile, isManifest, type Work } from "../../../runner";
import type { TaskFailure } from "../../../protocol/run";
import { pathFromRoot } from "../checkout";
import { isToolsOwn } from "../files";
import { fieldsOf, fullDiskText, git, isDiskFull } from "../git";
import { type Worktree, worktreeAt } from "../repository";
import type { Shell, ShellResult, Site } from "../site";
import { SUBMODULE_MODE } from "../trees";
import { changeNotes, readNotes, valueAt, wasProvided } from "./notes";
import { effectsSince, indexedBlobs, survey, withRewrites } from "./survey";

export function environmentOf({ checkout }: Site, { worktree }: Pick<Work, "worktree">): Record<string, string> {
  const found = worktreeAt(worktree);
  const port = found && readNotes(found).port;
  return { ORCHPLAN_CHECKOUT: checkout, ...(port !== undefined && { ORCHPLAN_PORT: String(port) }) };
}

export function runCommand(
  site: Site,
  { top }: Worktree,
  command: string,
  shell: Shell,
  env?: Record<string, string>,
): Promise<ShellResult> {
  const folder = join(top, site.root);
  mkdirSync(folder, { recursive: true });
  return shell(command, folder, { ...environmentOf(site, { worktree: top }), ...env });
}

/** Whether a change of this path, from the top, calls for the set-up. */
export function setupInputTest({ setupInputs, root }: Site): (path: string) => boolean {
  const isNamed =
    setupInputs.length > 0
      ? picomatch(
          setupInputs.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]),
          { dot: true },
        )
      : undefined;
  return (path) => isManifest(path) || isLockfile(path) || isNamed?.(pathFromRoot(root, path)) === true;
}

interface SetupInputs {
  readonly digest: string;
  readonly hasManifest: boolean;
}

/** A submodule's commit counts too, since it is the set-up that checks it out. */
async function readInputs(site: Site, worktree: Worktree, hasLooseWork: boolean): Promise<SetupInputs> {
  const { top } = worktree;
  const notes = readNotes(worktree);
  const [indexed, others] = await Promise.all([
    indexedBlobs(top),
    hasLooseWork ? git(top, ["ls-files", "-z", "--others", "--exclude-standard"]) : "",
  ]);
  const loose = fieldsOf(others).filter((path) => !wasProvided(notes, path));
  const copies = Object.keys(notes.copied ?? {}).filter((path) => !isToolsOwn(path));
  const paths = unique([...indexed.keys(), ...loose, ...copies].filter(setupInputTest(site))).sort();
  const hash = createHash("sha256").update(site.setup ?? "");
  for (const path of paths) {
    const isFile = statSync(join(top, path), { throwIfNoEntry: false })?.isFile();
    if (isFile) hash.update(`\0${path}\0`).update(readFileSync(join(top, path)));
  }
  for (const [path, { mode, id }] of indexed) if (mode === SUBMODULE_MODE) hash.update(`\0${path}\0${id}`);
  return { digest: hash.digest("hex"), hasManifest: paths.some(isManifest) };
}

/** Notes what the last set-up did, which a kill may have kept its own process from doing. */
export async function settleSetup(worktree: Worktree, work?: Work): Promise<void> {
  const notes = readNotes(worktree, work);
  if (!notes.beforeSetup) return;
  const { made, rewritten, now } = await effectsSince(worktree, notes.beforeSetup);
  const madeAgain = Object.entries(now.loose).filter(([path, stamp]) => {
    const earlier = valueAt(notes.made, path);
    return earlier !== undefined && stamp !== valueAt(notes.beforeSetup?.loose, path);
  });
  changeNotes(worktree, {
    beforeSetup: undefined,
    made: { ...notes.made, ...Object.fromEntries(madeAgain), ...made },
    rewritten: withRewrites(notes.rewritten, rewritten),
    setupEndedAt: Date.now(),
  });
}

/** What `action` makes or changes in the worktree is no task's work. */
export async function asPartOfSetup<Result>(
  worktree: Worktree,
  action: () => Promise<Result>,
  work?: Work,
): Promise<Result> {
  await settleSetup(worktree, work);
  changeNotes(worktree, { setupDigest: undefined, beforeSetup: await survey(worktree) }, work);
  return action().finally(() => settleSetup(worktree, work));
}

export type SetupOutcome =
  | { readonly kind: "fresh" | "passed" }
  /** A project that has no manifest yet cannot be set up, and its first task is to change that. */
  | { readonly kind: "failed" | "premature"; readonly failure: TaskFailure };

/** Runs the set-up if its command or one of its inputs has changed since it last passed in this worktree. */
export async function freshenSetup(site: Site, worktree: Worktree, shell: Shell, work?: Work): Promise<SetupOutcome> {
  await settleSetup(worktree, work);
  const { setup } = site;
  if (!setup) return { kind: "fresh" };
  const hasLooseWork = work !== undefined;
  const inputs = await readInputs(site, worktree, hasLooseWork);
  if (inputs.digest === readNotes(worktree).setupDigest) return { kind: "fresh" };

  const { ok, ending, output } = await asPartOfSetup(worktree, () => runCommand(site, worktree, setup, shell), work);
  if (ok) {
    // The set-up may itself have rewritten a lockfile.
    changeNotes(worktree, { setupDigest: (await readInputs(site, worktree, hasLooseWork)).digest });
    return { kind: "passed" };
  }
  const failure = (text: string): TaskFailure => ({ kind: "setup", text, output });
  if (isDiskFull(output)) return { kind: "failed", failure: failure(fullDiskText(worktree.top)) };
  const fact = `The set-up \`${site.setup}\` ${ending}`;
  return inputs.hasManifest
    ? { kind: "failed", failure: failure(`${fact}. Mend it or give another --setup, then try again.`) }
    : {
        kind: "premature",
        failure: failure(`${fact}. The project has no manifest yet, so the work goes on without it.`),
      };
}
