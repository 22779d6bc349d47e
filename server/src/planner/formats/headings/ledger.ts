import { baseName, parentOf, type PlanWorkspace } from "../workspace";

const COMPLETE = /^[\W_]*Task (\S+?)[*_]*:[*_\s]*complete\b/gim;

/** The ids that superpowers has recorded as complete in `.superpowers/sdd/<plan name>/progress.md`. */
export function completedInLedger(path: string, workspace: PlanWorkspace): Set<string> {
  const name = baseName(path);
  // The ledger lies at the root of the repository, which is one of the folders above the plan.
  for (let folder = path; folder !== "";) {
    folder = parentOf(folder);
    const root = folder || path.startsWith("/") ? `${folder}/` : "";
    const ledger = workspace.read(`${root}.superpowers/sdd/${name.replace(/\.md$/, "")}/progress.md`);
    if (ledger === undefined) continue;
    // Its first line says whose it is, since two plans in different folders may have one name.
    const owner = /^.*\bplan:\W*?([\w./][^\r\n`]*)/
      .exec(ledger)?.[1]
      ?.trim()
      .replaceAll("\\", "/")
      .replace(/^\.\//, "");
    if (owner !== undefined && !owner.endsWith(path.slice(root.length)) && !path.endsWith(owner)) break;
    return new Set(Array.from(ledger.matchAll(COMPLETE), ([, id = ""]) => id.toLowerCase()));
  }
  return new Set();
}
