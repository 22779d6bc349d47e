import { memoized, remember } from "../../base/memo";
import type { Skill } from "../agents/agent";
import { isInside, readIfPossible, repositoryOf } from "../files";
import { LIMITS } from "../limits";
import type { Machine, Source } from "../machine";
import { type Need, NEEDS, type Reference, weaker } from "../prose/reference";
import { type Passage, verbatim } from "../reading/passage";
import type { AgentName, Destination, SavedTask } from "../task";
import { type LinkContext, type ChainLink, referencesInFile, resolve } from "./links";
import { type RunSetup, runSetupOf } from "./runSetup";

/** A text that a run receives or loads. */
export interface ChainNode {
  readonly kind: "prompt" | "instructions" | "skill" | "resource";
  readonly label: string;
  readonly file: string;
  /** The skill that it is, or is a part of. */
  readonly skill?: Skill;
  /** These two are filled in when the walk reads it. */
  passage?: Passage;
  links: readonly ChainLink[];
  /** The weakest link on the way here from the task. */
  readonly need: Need;
  readonly depth: number;
  readonly parent?: ChainNode;
  readonly via?: Reference;
}

/** All that a task reaches from one destination. */
export interface Chain extends LinkContext {
  readonly destination?: Destination;
  readonly nodes: readonly ChainNode[];
  /** The first node past the limit on depth. */
  readonly cutAt?: ChainNode;
}

const sourceOf = memoized(readIfPossible);

/** Tasks share most of their chains, so each file is resolved once for each setting. */
const linksByFile = new WeakMap<RunSetup, Map<string, ChainLink[]>>();

export function wayTo(node: ChainNode): ChainNode[] {
  const way = [];
  for (let at: ChainNode | undefined = node; at; at = at.parent) way.push(at);
  return way.reverse();
}

/** Instruction files also describe a project's commands to people. */
const isDemand = ({ text }: Source, offset: number): boolean =>
  /\b(always|must|every|before|after)\b|^\W*(use|run|invoke|follow|apply)\b/i.test(
    text.slice(text.lastIndexOf("\n", offset) + 1, offset),
  );

function linksOf(
  context: LinkContext,
  agent: AgentName,
  source: Source,
  { kind, skill }: Pick<ChainNode, "kind" | "skill">,
  projects: readonly string[],
): ChainLink[] {
  const { path } = context.machine;
  const references = referencesInFile(source, agent);
  const folders = [source.file, ...(skill ? [skill.path] : [])].map((file) => path.dirname(file));
  // Instructions are for every kind of work, so only what they demand without condition belongs to this task.
  const relevant =
    kind === "instructions"
      ? references.filter(({ need, form, start }) =>
          form === "path" ? source.text[start] === "@" : need === "required" && isDemand(source, start),
        )
      : references;
  const beside = skill ? [path.resolve(skill.path, "../.."), path.resolve(skill.path, "../../..")] : [];
  return resolve(context, relevant, [...folders, ...projects, ...beside]);
}

/** Where a link leads, unless it is broken or only mentions a file. */
export function stepOver(
  machine: Machine,
  parent: ChainNode,
  { reference: via, target }: ChainLink,
): ChainNode | undefined {
  const need = weaker(parent.need, via.need);
  const depth = parent.depth + 1;
  if (target.kind === "skill") {
    const { skill } = target;
    return { kind: "skill", label: skill.name, file: skill.path, skill, links: [], need, depth, parent, via };
  }
  if (target.kind !== "file") return undefined;
  const file = target.path;
  const skill =
    parent.skill && isInside(machine, file, machine.path.dirname(parent.skill.path)) ? parent.skill : undefined;
  const kind = parent.kind === "instructions" ? parent.kind : "resource";
  if (!skill && via.need === "passing" && kind === "resource") return undefined;
  return { kind, label: machine.path.basename(file), file, skill, links: [], need, depth, parent, via };
}

/** Follows the strongest links first, so that each text is reached once, by the way that relies on it most. */
export function walk(
  machine: Machine,
  task: SavedTask,
  references: readonly Reference[],
  destination?: Destination,
): Chain {
  const { launch, prompt } = task;
  const setup = runSetupOf(machine, launch, destination?.folder);
  const { folder } = setup.site;
  const context = { ...setup, machine, partial: launch.unseen !== undefined };
  const projects = folder === undefined ? [] : [folder, repositoryOf(machine, folder) ?? folder];
  const cache = remember(linksByFile, setup, () => new Map<string, ChainLink[]>());

  const links = resolve(context, references, [...projects, ...(task.folder ? [task.folder] : [])]);
  const root: ChainNode = {
    kind: "prompt",
    label: task.id,
    file: task.at.source.file,
    passage: prompt,
    links,
    need: "required",
    depth: 0,
  };
  const nodes: ChainNode[] = [];
  const queues = new Map(NEEDS.map((need) => [need, [] as ChainNode[]]));
  const seen = new Set<string>();
  let cutAt: ChainNode | undefined;

  function enter(parent: ChainNode): void {
    nodes.push(parent);
    if (parent.depth > LIMITS.skillDepth) cutAt ??= parent;
    else
      for (const link of parent.links) {
        const step = stepOver(machine, parent, link);
        if (step && !seen.has(step.file)) queues.get(step.need)?.push(step);
      }
  }

  /** A skill's own pages and the task's own instructions are read on; a project's files are data. */
  function textOf({ kind, file, skill }: ChainNode): Source | undefined {
    if (kind === "skill") return skill?.fault === undefined && !skill?.disabled ? skill?.source : undefined;
    const ownedByTask =
      task.folder !== undefined && isInside(machine, file, task.folder) && !/[\\/]memory\.md$/.test(file);
    return file.endsWith(".md") && (kind === "instructions" || skill || ownedByTask)
      ? sourceOf(machine, file)
      : undefined;
  }

  enter(root);
  for (const file of setup.environment.instructions)
    queues.get("required")?.push({
      kind: "instructions",
      label: machine.path.basename(file),
      file,
      links: [],
      need: "required",
      depth: 1,
      parent: root,
    });
  for (const queue of queues.values())
    for (const step of queue) {
      if (seen.size === seen.add(step.file).size) continue;
      const source = textOf(step);
      if (source) {
        step.passage = verbatim(source);
        step.links = remember(cache, step.file, () => linksOf(context, launch.agent, source, step, projects));
      }
      enter(step);
    }
  return { ...context, destination, nodes, cutAt };
}
