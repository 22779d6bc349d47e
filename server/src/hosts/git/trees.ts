// Makes and compares trees and commits without a checkout.
import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { fieldsOf, git, outsideCauseOf, tryGit } from "./git";

/** Where git is run, which gives the attributes, and the variables that say where new objects go. */
export interface ObjectStore {
  readonly folder: string;
  readonly env?: NodeJS.ProcessEnv;
}

export interface TreeEntry {
  readonly mode: string;
  readonly id: string;
}

/** One side is absent for a file that was added or deleted. */
export interface TreeChange {
  readonly path: string;
  readonly before?: TreeEntry;
  readonly after?: TreeEntry;
}

export const SUBMODULE_MODE = "160000";

const entryOf = (mode = "", id = ""): TreeEntry | undefined => (/[^0]/.test(mode) ? { mode, id } : undefined);

export async function treeChanges({ folder, env }: ObjectStore, from: string, to: string): Promise<TreeChange[]> {
  if (from === to) return [];
  const args = ["diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none", from, to, "--"];
  const fields = fieldsOf(await git(folder, args, { env })).values();
  const changes: TreeChange[] = [];
  for (const field of fields) {
    const [oldMode, newMode, oldId, newId] = field.slice(1).split(" ");
    changes.push({ path: fields.next().value ?? "", before: entryOf(oldMode, oldId), after: entryOf(newMode, newId) });
  }
  return changes;
}

export async function blobBytes({ folder, env }: ObjectStore, name: string): Promise<Buffer | undefined> {
  const { ok, bytes } = await tryGit(folder, ["cat-file", "blob", name], { env });
  return ok ? bytes : undefined;
}

/** A commit that never lands, so it is not signed. */
export async function commitTree(
  { folder, env }: ObjectStore,
  tree: string,
  parents: readonly string[],
  message: string,
): Promise<string> {
  const parentFlags = unique(parents).flatMap((parent) => ["-p", parent]);
  return (await git(folder, ["commit-tree", "--no-gpg-sign", "-m", message, ...parentFlags, tree], { env })).trim();
}

export interface TreeMerge {
  readonly tree: string;
  readonly isClean: boolean;
  /** The files in conflict, from the top. */
  readonly files: readonly string[];
}

/** Git's own merge of two commits. */
export async function mergeCommits({ folder, env }: ObjectStore, ours: string, theirs: string): Promise<TreeMerge> {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", ours, theirs];
  const { ok, output, errors } = await tryGit(folder, args, { env });
  const [tree, ...fields] = fieldsOf(output);
  if (tree === undefined) {
    const [complaint = ""] = errors.trim().split("\n", 1);
    throw new Refusal(outsideCauseOf(folder, errors) ?? `git merge-tree failed in ${folder}: ${complaint}`);
  }
  if (ok) return { tree, isClean: true, files: [] };
  const end = fields.indexOf("");
  // Git moves a file that is in the way of a folder to a name that ends in the commit's.
  const files = fields.slice(0, end).map((path) => path.replace(new RegExp(`~(${ours}|${theirs})$`), ""));
  // A conflict over a renamed folder may mark no file, and the first message then names its paths.
  return { tree, isClean: false, files: files.length > 0 ? unique(files) : fields.slice(end + 2, end + 3) };
}

/** The change from `since` to its child `commit`, and nothing else of their history. */
export interface Patch {
  readonly since: string;
  readonly commit: string;
}

/** What a cherry-pick would give. Git 2.38 cannot be told the merge's base, so `onto` gets a twin whose parent it is. */
export async function applyPatch(store: ObjectStore, { since, commit }: Patch, onto: string): Promise<TreeMerge> {
  if (onto === since) return { tree: `${commit}^{tree}`, isClean: true, files: [] };
  return mergeCommits(store, await commitTree(store, `${onto}^{tree}`, [since], "Trial"), commit);
}
