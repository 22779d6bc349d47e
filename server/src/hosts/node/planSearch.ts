import { join, relative, resolve, sep } from "node:path";
import { remember } from "../../base/memo";
import { Refusal } from "../../base/refusal";
import {
  ALWAYS_IGNORED,
  filesInMemory,
  plansUnder,
  portablePath,
  type ProjectFiles,
  withoutRefusals,
} from "../../planner";
import { gitRoot } from "./disk";
import { diskFiles } from "./diskFiles";
import { diskWorkspace } from "./diskWorkspace";
import { askGit } from "../git/git";

/** What may hold a plan under `folder`, less what git ignores. A folder that was asked for by name is never ignored. */
export async function findPlans(folder: string): Promise<string[]> {
  const start = resolve(folder);
  const repositories = new Map<string, Listing>();
  const list = (current: string): string[] => {
    // A submodule or another repository inside the folder has ignore rules of its own.
    const root = gitRoot(current);
    const top = root !== undefined && root.length > start.length ? root : start;
    const listing = remember(repositories, top, () => listingByGit(top) ?? listingByRules(top));
    const kept = new Set(listing(portablePath(relative(top, current))).map(withoutSlash));
    return diskWorkspace.list(current).filter((name) => kept.has(withoutSlash(name)) && !ALWAYS_IGNORED.has(name));
  };
  const found: string[] = [];
  for await (const path of plansUnder(portablePath(start), { ...withoutRefusals(diskWorkspace), list }))
    found.push(join(folder, relative(start, path)));
  return found.sort();
}

/** The names that are not ignored in a folder, which is given from the top of the listing. */
type Listing = ProjectFiles["list"];

/** Git lists a submodule as a file, and on macOS composes the accents that the disk keeps apart. */
const withoutSlash = (name: string): string => name.replace(/\/$/, "").normalize("NFC");

/** Only git knows the user's own excludes, and which ignored files are tracked all the same. */
function listingByGit(top: string): Listing | undefined {
  const root = gitRoot(top);
  try {
    if (root === undefined || (root !== top && askGit(top, "check-ignore", "--quiet", ".") !== undefined)) return;
    const paths = askGit(top, "ls-files", "--cached", "--others", "--exclude-standard", "-z");
    if (paths === undefined) return undefined;
    const files = filesInMemory(paths.normalize("NFC").split("\0"));
    return (folder) => files.list(folder.normalize("NFC"));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** For where git is not installed, or has no say: the `.gitignore` files alone. */
function listingByRules(top: string): Listing {
  const root = gitRoot(top) ?? top;
  const inside = relative(root, top).split(sep).filter(Boolean);
  const repository = diskFiles(root);
  const isListed = inside.every((name, depth) =>
    repository.list(inside.slice(0, depth).join("/")).includes(`${name}/`),
  );
  const [files, base] = isListed ? [repository, inside] : [diskFiles(top), []];
  return (folder) => files.list([...base, folder].filter(Boolean).join("/"));
}
