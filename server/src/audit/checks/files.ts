import { quote } from "../../base/text/words";
import type { Environment } from "../agents/agent";
import { type Chain, type ChainNode, wayTo } from "../chain/walk";
import { isFolder, isInside, resolvePath } from "../files";
import { type Check, inNode } from "./check";
import { neededLinks, severityFor } from "./skills";

const BUNDLED_FOLDER = /^(\.\/)?(scripts|references?|assets|templates)\//;

/** A skill also names files of whatever project it is used on. Only its own can be missed with confidence. */
function isBundled({ machine, site }: Chain, { skill, passage }: ChainNode, path: string, start: number): boolean {
  if (!skill) return false;
  const folder = machine.path.dirname(skill.path);
  if (/^([~/]|[A-Z]:)/.test(path)) return isInside(machine, resolvePath(machine, folder, path), folder);
  const top = /^(?:\.\/)?([^./][^/]*)\//.exec(path)?.[1];
  const linked =
    passage?.text.slice(Math.max(0, start - 2), start) === "](" || /[${<]/.test(passage?.text[start] ?? "");
  return (
    linked ||
    (top !== undefined && isFolder(machine, machine.path.join(folder, top))) ||
    (BUNDLED_FOLDER.test(path) && (site.folder !== undefined || !path.includes("scripts/")))
  );
}

export const missingFiles: Check = function* ({ task, chains }) {
  for (const { chain, node, target, reference, need } of neededLinks(chains)) {
    if (target.kind !== "missingFile") continue;
    const { path, untracked } = target;
    const { folder } = chain.site;
    const shared = () => ({
      ...inNode(task, node, reference),
      severity: severityFor(need),
      about: path,
      destination: folder,
    });
    if (node.skill) {
      if (!isBundled(chain, node, path, reference.start)) continue;
      const message = `The skill ${quote(node.skill.name)} needs ${path}, which is not in its folder, so that step fails. Restore the file, or correct the skill.`;
      yield { code: "resource_missing", ...shared(), message };
    } else if (node.kind !== "instructions" && need === "required" && !chain.partial) {
      const rooted = /^([~/$]|[A-Z]:)/.test(path);
      if (!rooted && folder === undefined) continue;
      const fact = untracked
        ? `git does not track it, so the fresh worktree of ${folder ?? ""} lacks it. Commit it, or run the task in the folder itself`
        : `it is not ${rooted ? "there" : `in ${folder ?? ""}`}. Restore the file, or correct the path`;
      yield { code: "path_missing", ...shared(), message: `The run must read ${path}, but ${fact}.` };
    }
  }
};

const comparable = (name: string): string => name.toLowerCase().replaceAll("_", "-");

export const hasServer = ({ servers }: Environment, name: string): boolean =>
  [...servers].some((server) => comparable(server) === comparable(name));

export const missingServers: Check = function* ({ chains }) {
  for (const { nodes, environment } of chains)
    for (const node of nodes) {
      if (node.kind !== "skill" || node.need === "passing" || !node.passage) continue;
      for (const { name, url, at } of node.skill?.servers?.() ?? []) {
        if (hasServer(environment, name) || hasServer(environment, url ?? name)) continue;
        yield {
          code: "resource_missing",
          at,
          node,
          about: name,
          promptSpan: wayTo(node)[1]?.via,
          severity: environment.moreServers ? "info" : severityFor(node.need),
          message: `The skill ${quote(node.label)} needs the MCP server ${quote(name)}, which the agent's configuration does not enable. Add it there.`,
        };
      }
    }
};
