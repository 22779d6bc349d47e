import { nearest } from "../../base/text/nearest";
import { quote, series } from "../../base/text/words";
import { AGENTS } from "../agents";
import { isUsable, type Skill, type BlockingSetting } from "../agents/agent";
import { folderNameOf } from "../agents/skillFiles";
import type { ChainLink } from "../chain/links";
import { type Chain, type ChainNode, stepOver, wayTo } from "../chain/walk";
import { type Need, weaker } from "../prose/reference";
import { startOf } from "../reading/passage";
import type { SavedTask } from "../task";
import { type Check, type PromptFix, inNode, type TaskFinding } from "./check";
import type { Severity } from "./codes";

/** A fault that a run meets only in some cases is worth knowing, but is no warning. */
export const severityFor = (need: Need): Severity | undefined => (need === "required" ? undefined : "info");

/** Every link that a run may rely on. */
export function* neededLinks(
  chains: readonly Chain[],
): Generator<ChainLink & { chain: Chain; node: ChainNode; need: Need }> {
  for (const chain of chains)
    for (const node of chain.nodes)
      for (const link of node.links) {
        const need = weaker(node.need, link.reference.need);
        if (need !== "passing") yield { reference: link.reference, target: link.target, chain, node, need };
      }
}

/** The one usable skill that a name may be a slip or an old name of. */
function likelyMeant({ machine, environment }: Chain, name: string): Skill | undefined {
  const usable = environment.skills.filter(isUsable);
  const [near] = nearest(
    name,
    usable.map((skill) => skill.name),
    Math.min(2, Math.floor(name.length / 3)),
  );
  return (
    usable.find((skill) => folderNameOf(machine, skill.path) === name) ?? usable.find((skill) => skill.name === near)
  );
}

function missing(
  task: SavedTask,
  chain: Chain,
  { reference }: ChainLink,
  name: string,
  elsewhere?: Skill,
): Pick<TaskFinding, "message" | "fix"> {
  const { title, sigil } = AGENTS[task.launch.agent];
  if (reference.path !== undefined) {
    const gone = `The skill ${quote(name)} is not at ${reference.path}, so the run goes on without it.`;
    if (!elsewhere) return { message: `${gone} Install it there, or correct the path.` };
    // Forward slashes work on Windows too, and need no escape in any record.
    const text = elsewhere.path.replaceAll(chain.machine.path.sep, "/");
    const fix: PromptFix = {
      title: `Point to ${elsewhere.path}`,
      span: reference.pathSpan ?? reference,
      text,
      certain: true,
    };
    return { message: `${gone} It is now at ${elsewhere.path}.`, fix };
  }
  const meant = likelyMeant(chain, name);
  const places = series(chain.environment.lookedIn, "and", 6) || "no folder, as local skills are switched off";
  const text = (reference.form === "invoked" ? sigil : "") + (meant?.name ?? "");
  return {
    message: `No skill is named ${quote(name)}, so the run goes on without it. ${meant ? `Did you mean ${quote(meant.name)}?` : "Install it, or correct the name."} ${title} looks in ${places}.`,
    fix: meant && { title: `Change to ${text}`, span: reference, text, certain: false },
  };
}

export const unresolvedSkills: Check = function* ({ task, chains }) {
  for (const link of neededLinks(chains)) {
    const { chain, node, target, reference, need } = link;
    if (target.kind !== "missingSkill" && target.kind !== "ambiguous") continue;
    const shared = {
      ...inNode(task, node, reference),
      severity: severityFor(need),
      destination: chain.destination?.folder,
    };
    // With its folder gone, a project's own skills are gone too, and that is already reported.
    const folderGone =
      chain.destination !== undefined && chain.site.folder === undefined && reference.path === undefined;
    if (target.kind === "missingSkill") {
      const { message, fix } = missing(task, chain, link, target.name, target.elsewhere);
      yield {
        code: "skill_missing",
        ...shared,
        ...(folderGone && { severity: "info" }),
        about: target.name,
        cause: JSON.stringify([task.launch.agent, target.name, reference.path]),
        message,
        fix: node.parent ? undefined : fix,
      };
    } else if (!node.parent || new Set(target.skills.map(({ source }) => source?.text)).size > 1) {
      const paths = series(target.skills.map(({ path }) => path));
      const message = `${target.skills.length} skills are named ${quote(reference.name ?? "")}, so the name does not say which to use: ${paths}. Link to one by its path, or rename the others.`;
      yield { code: "skill_ambiguous", ...shared, about: reference.name, message };
    }
  }
};

/** The setting that keeps this use of `skill` from starting it. */
function obstacle(
  task: SavedTask,
  skill: Skill,
  { node, reference }: ChainLink & { node: ChainNode },
): BlockingSetting | undefined {
  if (skill.disabled || reference.form === "path") return skill.disabled;
  const { agent, headless } = task.launch;
  // In Claude only a person's own typing is explicit; in Codex `$name` is, wherever it stands.
  const explicit = reference.form === "invoked" && (agent !== "claude" || (headless === true && !node.parent));
  return explicit ? undefined : skill.explicitOnly?.();
}

export const unusableSkills: Check = function* ({ task, chains }) {
  const { title } = AGENTS[task.launch.agent];
  for (const link of neededLinks(chains)) {
    const { chain, node, target, reference, need } = link;
    if (target.kind !== "skill" || target.skill === node.skill) continue;
    const { skill } = target;
    const off = obstacle(task, skill, link);
    // A file that the text names by its path can still be read.
    if ((skill.fault === undefined && !off) || reference.form === "path") continue;
    const reached = stepOver(chain.machine, node, link) ?? node;
    const shared = {
      node: reached,
      about: skill.path,
      severity: severityFor(need),
      promptSpan: wayTo(reached)[1]?.via,
    };
    if (off) {
      const message = `The skill ${quote(skill.name)} cannot be started by a scheduled run: ${off.setting} in ${chain.machine.path.basename(off.at.source.file)} forbids it. Change that setting, or stop using the skill.`;
      yield { code: "skill_disabled", ...shared, at: off.at, message };
    } else {
      const message = `${title} does not load the skill ${quote(skill.name)}: ${skill.fault ?? ""}. The run goes on without it until the file is corrected.`;
      yield { code: "skill_invalid", ...shared, at: startOf(skill.source ?? { file: skill.path, text: "" }), message };
    }
  }
};
