import { realpathSync } from "node:fs";
import { posix, resolve } from "node:path";
import type { Change } from "../../planner/run/verify";
import { Refusal } from "../../base/refusal";
import { quote } from "../../base/text/words";
import { askGit, git } from "./git";

const line = (output: string): string => output.replace(/\r?\n$/, "");

const kinds = new Map<string, Change["change"]>([
  ["A", "added"],
  ["?", "added"],
  ["D", "deleted"],
]);

/** A folder in a git working tree. Git counts paths from the top of the tree; this counts them from the folder. */
export class Checkout {
  readonly top: string;
  /** The way from `top` to the folder: empty, or ending in `/`. */
  readonly prefix: string;
  /** The same for all worktrees of one repository. */
  readonly repository: string;

  /** Refuses, in git's words, a folder that is in no working tree. */
  constructor(readonly folder: string) {
    const ask = (flag: string): string => line(git(folder, "rev-parse", flag));
    this.top = ask("--show-toplevel");
    this.prefix = ask("--show-prefix");
    this.repository = realpathSync.native(resolve(realpathSync.native(folder), ask("--git-common-dir")));
  }

  /** The place of `folder` in this repository, if it lies in any of its worktrees. */
  related(folder: string): Checkout | undefined {
    if (askGit(folder, "rev-parse", "--show-toplevel") === undefined) return undefined;
    const other = new Checkout(folder);
    return other.repository === this.repository ? other : undefined;
  }

  fromTop(path: string): string {
    return posix.relative(`/${this.prefix}`, `/${path}`);
  }

  /** The commit at which this branch left `base`, so that what `base` has gained since is not taken for its work. */
  forkPoint(base: string): string {
    const commitOf = (name: string): string | undefined =>
      askGit(this.top, "rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`)?.trim();
    if (!commitOf("HEAD")) throw new Refusal(`there is no commit yet to compare with ${quote(base)}; give no base`);
    const commit = commitOf(base);
    if (!commit) throw new Refusal(`the base ${quote(base)} is no branch, tag or commit of ${this.top}`);
    const fork = askGit(this.top, "merge-base", commit, "HEAD");
    if (!fork) throw new Refusal(`${quote(base)} and HEAD have no commit in common; a shallow clone must fetch more`);
    return fork.trim();
  }

  /** The text of a file at a commit, if it was there. `path` counts from the top. */
  read(commit: string, path: string): string | undefined {
    return askGit(this.top, "cat-file", "blob", `${commit}:${path}`);
  }

  /** Every file that is staged, unstaged, untracked or, with `since`, changed by the commits after it. */
  changes(since?: string): Change[] {
    const changes = new Map<string, Change>();
    for (const change of [...(since ? this.committed(since) : []), ...this.uncommitted()]) {
      if (change.change !== "modified" || !changes.has(change.path)) changes.set(change.path, change);
    }
    return [...changes.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  private *committed(since: string): Generator<Change> {
    const flags = ["-r", "-z", "--name-status", "--find-renames", "--ignore-submodules=none"];
    const field = fieldsOf(git(this.top, "diff-tree", ...flags, since, "HEAD"));
    for (let status = field(); status; status = field()) {
      const path = field();
      if (status.startsWith("R")) yield* this.rename(path, field());
      else yield { path: this.fromTop(path), change: kinds.get(status) ?? "modified" };
    }
  }

  private *uncommitted(): Generator<Change> {
    const flags = ["--porcelain=v1", "-z", "--untracked-files=all", "--renames", "--ignore-submodules=none"];
    const field = fieldsOf(git(this.top, "status", ...flags));
    for (let entry = field(); entry; entry = field()) {
      const [status, path] = [entry.slice(0, 2), entry.slice(3)];
      // Git lists a repository inside the tree as a folder. Another worker's worktree is not this one's work.
      if (path.endsWith("/") && this.related(resolve(this.top, path))) continue;
      if (status.includes("R")) yield* this.rename(field(), path);
      else
        yield { path: this.fromTop(path), change: kinds.get(status.replace("M", "").trim().slice(-1)) ?? "modified" };
    }
  }

  private rename(from: string, to: string): Change[] {
    const [renamedFrom, renamedTo] = [this.fromTop(from), this.fromTop(to)];
    return [
      { path: renamedFrom, change: "deleted", renamedTo },
      { path: renamedTo, change: "added", renamedFrom },
    ];
  }
}

/** Reads the fields of git's `-z` output one by one, and gives the empty string at its end. */
function fieldsOf(output: string): () => string {
  const fields = output.split("\0").values();
  return () => fields.next().value ?? "";
}
