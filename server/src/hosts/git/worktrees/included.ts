// The ignored files that every worktree gets from the user's checkout: those of `.worktreeinclude`, and an ignored plan.
import { join } from "node:path";
import ignore from "ignore";
import { unique } from "../../../base/collections";
import { copyBetween, filesAt, foldersAbove, isToolsOwn, stampOf, statsOf } from "../files";
import { asFields, fieldsOf, tryGit } from "../git";
import { readStatus } from "../gitStatus";
import { readGitFile, type Worktree, worktreeAt } from "../repository";
import { pathFromTop, type Site, type TaskView } from "../site";
import { changeNotes, readNotes, valueAt } from "./notes";

export const INCLUDE_FILE = ".worktreeinclude";

/** A plan may lie in a folder of scratch files, of which only the documents are its context. */
const CONTEXT_FILE = /\.(md|mdx|markdown|txt|rst|json|jsonl|ya?ml|toml|xml|csv|sql|graphql|proto|html|svg|png)$/i;
const MOST_CONTEXT_FILES = 2000;
const LARGEST_CONTEXT_FILE = 2e6;

/** Those of the paths that git ignores in a checkout. A tracked file is never among them. */
export async function ignoredAmong(top: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  return fieldsOf((await tryGit(top, ["check-ignore", "-z", "--stdin"], { input: asFields(paths) })).output);
}

async function namedFiles(checkout: Worktree): Promise<string[]> {
  const patterns = readGitFile(checkout.top, INCLUDE_FILE);
  if (!patterns) return [];
  const named = ignore({ ignorecase: false }).add(patterns);
  const { ignored = [] } = await readStatus(checkout, { listsIgnored: true });
  // A pattern such as `.env` does not mean the file of that name in some installed package.
  const enters = (folder: string): boolean => !isToolsOwn(folder) || named.ignores(folder) || patterns.includes(folder);
  return ignored.flatMap((path) => [...filesAt(checkout.top, path, enters)]).filter((path) => named.ignores(path));
}

async function filesOfIgnoredPlan({ checkout, planFile, planFiles }: Site): Promise<string[]> {
  const own = planFiles.length > 0 ? planFiles : [planFile];
  const folders = unique(own.flatMap(foldersAbove)).map((folder) => folder.slice(0, -1));
  const ignored = new Set(await ignoredAmong(checkout, [...folders, ...own]));
  const outermost = folders.find((folder) => ignored.has(folder));
  const context: string[] = [];
  for (const path of outermost ? filesAt(checkout, `${outermost}/`, (folder) => !isToolsOwn(folder)) : []) {
    if (context.length === MOST_CONTEXT_FILES) break;
    if (CONTEXT_FILE.test(path) && (statsOf(join(checkout, path))?.size ?? 0) <= LARGEST_CONTEXT_FILE)
      context.push(path);
  }
  return [...own.filter((path) => ignored.has(path)), ...context];
}

/** Brings the copies up to date. One that a task has edited stays as it is, unless `overwrites` is set. */
export async function copyIncludedFiles(site: Site, worktree: Worktree, overwrites = false): Promise<void> {
  const checkout = worktreeAt(site.checkout);
  if (!checkout) return;
  const paths = unique((await Promise.all([namedFiles(checkout), filesOfIgnoredPlan(site)])).flat());
  if (paths.length === 0) return;
  const copied = { ...readNotes(worktree).copied };
  const due = paths.filter((path) => {
    const [source, own] = [stampOf(join(checkout.top, path)), stampOf(join(worktree.top, path))];
    const known = valueAt(copied, path);
    if (source === "" || own === "") return source !== "";
    if (!known) return false;
    const isEdited = known[1] !== "" && known[1] !== own;
    return isEdited ? overwrites : known[0] !== source;
  });
  if (due.length === 0) return;
  // Noted first, so that a kill leaves no copy that could be taken for work.
  for (const path of due) copied[path] = ["", ""];
  changeNotes(worktree, { copied });
  for (const path of due) {
    copyBetween(checkout.top, worktree.top, path);
    copied[path] = [stampOf(join(checkout.top, path)), stampOf(join(worktree.top, path))];
  }
  changeNotes(worktree, { copied });
}

/** Gives the paths that it copied. A record that the user has changed meanwhile stays as they left it. */
export async function copyRecordsBack(site: Site, worktree: Worktree, task: TaskView): Promise<string[]> {
  const { copied } = readNotes(worktree);
  const written = task.recordFiles
    .map((path) => pathFromTop(site.root, path))
    .filter((path) => {
      const [source, own] = valueAt(copied, path) ?? ["", ""];
      const stamp = stampOf(join(worktree.top, path));
      return stamp !== "" && stamp !== own && stampOf(join(site.checkout, path)) === source;
    });
  const records = await ignoredAmong(site.checkout, written);
  for (const path of records) copyBetween(worktree.top, site.checkout, path);
  if (records.length === 0) return [];
  const stamps = records.map((path) => [path, [site.checkout, worktree.top].map((top) => stampOf(join(top, path)))]);
  changeNotes(worktree, { copied: { ...copied, ...(Object.fromEntries(stamps) as typeof copied) } });
  return records;
}
