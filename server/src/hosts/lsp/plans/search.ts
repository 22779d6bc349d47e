import type { URI } from "vscode-uri";
import { remember } from "../../../base/memo";
import { baseName, parentOf, plansUnder } from "../../../planner";
import type { Session } from "../session";
import { type Listing, readListing } from "../workspace/listing";
import { MAX_PLAN_BYTES } from "../workspace/planFiles";

/** Some files and folders, with all that lies in them. */
export class Region {
  private readonly paths = new Set<string>();
  private readonly ancestors = new Set<string>();

  add(path: string): void {
    this.paths.add(path.replace(/\/$/, ""));
    for (let folder = parentOf(path); folder !== ""; folder = parentOf(folder)) this.ancestors.add(folder);
  }

  get isEmpty(): boolean {
    return this.paths.size === 0;
  }

  contains(path: string): boolean {
    return this.paths.has(path) || (path !== "" && this.contains(parentOf(path)));
  }

  /** Whether a walk must go through `path` to see all of the region. */
  touches(path: string): boolean {
    return this.ancestors.has(path) || this.contains(path);
  }
}

/** The text of an open document, or else of the file. Undefined for a folder, and for a file that cannot be read. */
export async function textOf({ documents, workspace }: Session, uri: URI): Promise<string | undefined> {
  const open = documents.get(uri.toString());
  if (open) return open.getText();
  return (
    (await workspace
      .fileSystemOf(uri)
      ?.readFile(uri, MAX_PLAN_BYTES)
      .catch(() => null)) ?? undefined
  );
}

/** The files and folders in one region of a workspace folder that may hold a plan. No listing outlives the search. */
export async function* candidatesIn(session: Session, root: URI, region: Region): AsyncGenerator<URI> {
  const fileSystem = session.workspace.fileSystemOf(root);
  if (!fileSystem) return;
  const top = root.path.replace(/\/$/, "");
  const listings = new Map<string, Promise<Listing>>();
  const listingOf = (folder: string): Promise<Listing> =>
    remember(listings, folder, async () => {
      const outer = folder === top ? undefined : await listingOf(parentOf(folder));
      return readListing(fileSystem, root, folder.slice(top.length + 1), outer?.rules, () => session.host.nextTurn());
    });

  const list = async (folder: string): Promise<string[]> =>
    (await listingOf(folder)).names.filter((name) => region.touches(`${folder}/${name.replace(/\/$/, "")}`));
  const read = async (path: string): Promise<string | undefined> => {
    await session.host.nextTurn();
    const isThere = (await listingOf(parentOf(path))).kinds.has(baseName(path));
    return isThere ? textOf(session, root.with({ path })) : undefined;
  };
  if (top === "" || region.touches(top))
    for await (const path of plansUnder(top, { list, read })) yield root.with({ path });
}
