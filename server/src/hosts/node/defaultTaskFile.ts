import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { analyze, planNumber } from "../../planner";
import { unique } from "../../base/collections";
import { Refusal } from "../../base/refusal";
import { gitRoot } from "./diskFiles";
import { isFolder, readDocument } from "./diskWorkspace";

/** SLICES.md, else the highest plan-N.md: in `root` if given, or else in the working directory and then its git root. */
export function defaultTaskFile(root: string | undefined): string {
  const folders = root === undefined ? unique([".", relative(".", gitRoot(".") ?? ".") || "."]) : [root];
  const paths = folders.filter(isFolder).flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  const numberOf = (path: string): number => planNumber(path) ?? -1;
  const found =
    paths.find((path) => /(^|[\\/])slices\.md$/i.test(path) && holdsTasks(path)) ??
    paths.filter((path) => numberOf(path) >= 0).sort((a, b) => numberOf(b) - numberOf(a))[0];
  if (found !== undefined) return found;
  throw new Refusal(
    `there is no SLICES.md with slices and no plan-N.md in ${root ?? "this project"}: name the file to plan`,
  );
}

function holdsTasks(path: string): boolean {
  const { plans, refusal } = analyze(readDocument(path).text, { path });
  return plans.length > 0 || refusal !== undefined;
}
