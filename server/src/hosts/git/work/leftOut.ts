// What lies in a task's worktree and is not its work, so that it never lands.
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unique } from "../../../base/collections";
import { followsManifest, isManifest } from "../../../runner";
import { decode } from "../../node/textFile";
import { pathFromRoot } from "../checkout";
import { stampOf } from "../files";
import { git, gitAnswer, tryGit } from "../git";
import { readGitFile, type Worktree } from "../repository";
import type { Site, TaskView } from "../site";
import { blobBytes, type ObjectStore, SUBMODULE_MODE, type TreeChange, type TreeEntry } from "../trees";
import { valueAt, wasProvided, type WorktreeNotes } from "../worktrees/notes";

const CHECK_OUTPUT_FILE = "check-output.json";
const MOST_CHECK_OUTPUTS = 2000;

/** The files that the check has been seen to make. An agent that runs the check makes them too. */
function knownCheckOutput({ folder }: Site): string[] {
  try {
    return JSON.parse(readGitFile(folder, CHECK_OUTPUT_FILE) ?? "[]") as string[];
  } catch {
    return [];
  }
}

export function noteCheckOutput(site: Site, paths: readonly string[]): void {
  const known = knownCheckOutput(site);
  const all = unique([...known, ...paths]).slice(-MOST_CHECK_OUTPUTS);
  if (paths.every((path) => known.includes(path))) return;
  const path = join(site.folder, CHECK_OUTPUT_FILE);
  writeFileSync(`${path}.new`, JSON.stringify(all));
  renameSync(`${path}.new`, path);
}

export interface Origin {
  readonly site: Site;
  readonly worktree: Worktree;
  readonly notes: WorktreeNotes;
  readonly task: TaskView | undefined;
  /** The commits of the base that the worktree has had. */
  readonly bases: readonly string[];
}

const isLockfileAmong = (path: string, changed: readonly string[]): boolean =>
  changed.some((manifest) => followsManifest(path, manifest));

/** Gives a test for files that the base lacks. `changed` are all the paths that differ from it. */
export function providedFileTest({ site, worktree, notes, task }: Origin, changed: readonly string[]) {
  const checkOutput = new Set(knownCheckOutput(site));
  const own = changed.filter((path) => !wasProvided(notes, path) && valueAt(notes.rewritten, path) === undefined);
  const manifests = own.filter(isManifest);
  return (path: string): boolean => {
    if (isLockfileAmong(path, manifests)) return false;
    if (wasProvided(notes, path)) return true;
    const stamp = valueAt(notes.leftByCheck, path);
    if (stamp !== undefined && stamp === stampOf(join(worktree.top, path))) return true;
    return (
      checkOutput.has(path) && task?.isInWrittenScope(pathFromRoot(site.root, path)) !== true && task !== undefined
    );
  };
}

/** Only the content of such a file tells whether its change is the task's. */
export const needsCloserLook = ({ site, notes }: Origin, path: string): boolean =>
  valueAt(notes.rewritten, path) !== undefined || site.planFiles.includes(path);

/** The changes that are not the task's own, or not wholly, each with what the file should be instead. */
export async function corrections(
  origin: Origin,
  store: ObjectStore,
  changes: readonly TreeChange[],
): Promise<Map<string, TreeEntry | undefined>> {
  const paths = changes.map(({ path }) => path);
  const isProvided = providedFileTest(origin, paths);
  const corrected = new Map<string, TreeEntry | undefined>();
  const correct = async (change: TreeChange): Promise<void> => {
    const { path, before, after } = change;
    const isNotOwn = before
      ? (await isStaleSubmodule(origin, change)) || (await isOwnTick(origin, store, change))
      : isProvided(path);
    const own = isNotOwn ? before : await withoutRewrite(origin, store, change);
    if (own?.id !== after?.id || isNotOwn) corrected.set(path, own);
  };
  for (const change of changes) await correct(change);
  const isOwn = ({ path, before }: TreeChange): boolean =>
    !corrected.has(path) || corrected.get(path)?.id !== before?.id;
  const manifests = changes.filter((change) => isManifest(change.path) && isOwn(change)).map(({ path }) => path);
  for (const path of corrected.keys()) if (isLockfileAmong(path, manifests)) corrected.delete(path);
  return corrected;
}

/** A merge moves the pointer and not the submodule, which then looks as if the task had set it back. */
async function isStaleSubmodule({ worktree, bases }: Origin, { path, after }: TreeChange): Promise<boolean> {
  if (after?.mode !== SUBMODULE_MODE) return false;
  const earlier = await Promise.all(
    bases.map((commit) => gitAnswer(worktree.top, ["rev-parse", "--quiet", "--verify", `${commit}:${path}`])),
  );
  return earlier.includes(after.id);
}

async function isOwnTick(
  { site, task }: Origin,
  store: ObjectStore,
  { path, before, after }: TreeChange,
): Promise<boolean> {
  if (!task || !before || !after || !site.planFiles.includes(path)) return false;
  const [earlier, later] = await Promise.all([blobBytes(store, before.id), blobBytes(store, after.id)]);
  return (
    !!earlier && !!later && task.isOwnTick(pathFromRoot(site.root, path), decode(earlier).text, decode(later).text)
  );
}

/** The file without what the set-up or a check did to it. If the task changed those very lines, they are its own. */
async function withoutRewrite(
  { notes }: Origin,
  store: ObjectStore,
  { path, before, after }: TreeChange,
): Promise<TreeEntry | undefined> {
  const rewrite = valueAt(notes.rewritten, path);
  if (!rewrite?.before) return after;
  const mode = after?.mode ?? before?.mode ?? "100644";
  if (rewrite.after === after?.id) return { mode, id: rewrite.before };
  if (!after || !rewrite.after) return after;
  const versions = await Promise.all([after.id, rewrite.after, rewrite.before].map((id) => blobBytes(store, id)));
  const input = await mergedText(store.folder, versions);
  if (!input) return after;
  return { mode, id: (await git(store.folder, ["hash-object", "-w", "--stdin"], { input, env: store.env })).trim() };
}

/** `versions` are ours, the common one and theirs. Nothing if one is missing, or if they conflict. */
async function mergedText(folder: string, versions: readonly (Buffer | undefined)[]): Promise<Buffer | undefined> {
  if (versions.includes(undefined)) return undefined;
  const scratch = mkdtempSync(join(tmpdir(), "orchplan-trial-"));
  try {
    const files = versions.map((_, index) => join(scratch, String(index)));
    for (const [index, file] of files.entries()) writeFileSync(file, versions[index] ?? "");
    const { ok, bytes } = await tryGit(folder, ["merge-file", "--stdout", ...files]);
    return ok ? bytes : undefined;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
