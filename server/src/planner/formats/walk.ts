import { folderPlaceOf, mayHoldPlan } from "./places";
import { mentionsSelect } from "./select/marker";

type Answer<Value> = Value | Promise<Value>;

export interface PlanSearch {
  /** The names in a folder that git does not ignore. A folder's name ends in `/`. */
  list(folder: string): Answer<readonly string[]>;
  /** Undefined if there is no such file, or it cannot be read. */
  read(path: string): Answer<string | undefined>;
}

/** What the `.git` file of a linked worktree says. That of a submodule points into `modules`. */
const LINKED_WORKTREE = /^gitdir:.*[\\/]worktrees[\\/][^\\/\r\n]+\s*$/;

/**
 * Each file under `folder` that may hold a list, and the folder of each plan over many files in place of its members.
 * A linked worktree inside it is left out, since that is somebody else's copy of the same plans.
 */
export async function* plansUnder(folder: string, search: PlanSearch): AsyncGenerator<string> {
  const planFolders = new Set<string>();
  // Files with the name of a member and the text of none. They are members all the same if their folder is a plan.
  const doubtful: { path: string; folder: string }[] = [];

  async function* walk(current: string): AsyncGenerator<string> {
    for (const name of (await search.list(current)).toSorted()) {
      const path = `${current.replace(/\/$/, "")}/${name.replace(/\/$/, "")}`;
      if (name.endsWith("/")) {
        if (!LINKED_WORKTREE.test((await search.read(`${path}/.git`)) ?? "")) yield* walk(path);
      } else if (mayHoldPlan(path)) yield* candidatesFor(path);
    }
  }

  async function* candidatesFor(path: string): AsyncGenerator<string> {
    const place = folderPlaceOf(path);
    if (!place?.isMember) {
      yield path;
      return;
    }
    const text = (await search.read(path)) ?? "";
    const showsFormat = place.format.suspects(text, path);
    if (showsFormat && !planFolders.has(place.folder)) {
      planFolders.add(place.folder);
      yield place.folder;
    }
    // A marked list is a plan of its own, even in a member.
    if (mentionsSelect(text)) yield path;
    else if (!showsFormat) doubtful.push({ path, folder: place.folder });
  }

  yield* walk(folder);
  yield* doubtful.filter((each) => !planFolders.has(each.folder)).map(({ path }) => path);
}
