import type { Activity } from "../../planner";
import { askGit } from "./git";
import { programPath } from "../node/programPath";

const RECENT_DAYS = 14;
const MOST_COMMITS = 500;

/** The branches and recent commits of the repository at `folder`. Undefined if it is none, or git is missing. */
export function gitActivity(folder: string): Activity[] | undefined {
  if (programPath("git") === undefined) return undefined;
  const branches = askGit(folder, "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes");
  if (branches === undefined) return undefined;
  const recent = [`--since=${RECENT_DAYS}.days`, `--max-count=${MOST_COMMITS}`];
  const commits = askGit(folder, "log", "--all", "--no-show-signature", "-z", "--format=%h %B", ...recent) ?? "";
  return [
    ...(branches.match(/.+/g) ?? []).map((name) => ({ label: `branch ${name}`, text: name })),
    ...[...commits.matchAll(/(\w+) ([^\0]*)/g)].map(([, hash = "", text = ""]) => ({ label: `commit ${hash}`, text })),
  ];
}
