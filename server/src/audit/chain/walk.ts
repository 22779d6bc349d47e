import type { Skill } from "../agents/agent";
import { isInside, readIfPossible, repositoryOf } from "../files";
import { LIMITS } from "../limits";
import type { Machine, Source } from "../machine";
import { memoized, remember } from "../memo";
import { type Need, NEEDS, type Reference, weaker } from "../prose/reference";
import { type Passage, verbatim } from "../reading/passage";
import type { AgentName, Destination, SavedTask } from "../task";
import { type Context, type Link, referencesInFile, resolve } from "./links";
import { type Setting, settingOf } from "./site";

/** A text that a run receives or loads. */
export interface Node {
  readonly kind: "prompt" | "instructions" | "skill" | "resource";
  readonly label: string;
  readonly file: string;
  /** The skill that it is, or is a part of. */
  readonly skill?: Skill;
  readonly passage?: Passage;
  readonly links: readonly Link[];
  /** The weakest link on the way here from the task. */
  readonly need: Need;
  readonly depth: number;
  readonly parent?: Node;
  readonly via?: Reference;
}

/** All that a task reaches from one destination. */
export interface Chain extends Context {
  readonly destination?: Destination;
  readonly nodes: readonly Node[];
  /** The first node past the limit on depth. */
  readonly cutAt?: Node;
}

const sourceOf = memoized(readIfPossible);
const passageOf = memoized((source: Source) => verbatim(source));

/** Tasks share most of their chains, so each file is resolved once for each setting. */
const linksByFile = new WeakMap<Setting, Map<string, Link[]>>();

export function wayTo(node: Node): Node[] {
  const way = [];
  for (let at: Node | undefined = node; at; at = at.parent) way.push(at);
  return way.reverse();
}

/** Instruction files also describe a project's commands to people. */
const isDemand = ({ text }: Source, offset: number): boolean =>
  /\b(always|must|every|before|after)\b|^\W*(use|run|invoke|follow|apply)\b/i.test(
    text.slice(text.lastIndexOf("\n", offset) + 1, offset),
  );

function linksOf(
  context: Context,
  agent: AgentName,
  source: Source,
  { kind, skill }: Pick<Node, "kind" | "skill">,
  projects: readonly string[],
): Link[] {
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

/** Follows the strongest links first, so that each text is reached once, by the way that relies on it most. */
export function walk(
  machine: Machine,
  task: SavedTask,
  references: readonly Reference[],
  destination?: Destination,
): Chain {
  const { launch, prompt } = task;
  const setting = settingOf(machine, launch, destination?.folder);
  const { folder } = setting.site;
  const context = { ...setting, machine, partial: launch.unseen !== undefined };
  const projects = folder === undefined ? [] : [folder, repositoryOf(machine, folder) ?? folder];
  const cache = remember(linksByFile, setting, () => new Map<string, Link[]>());

  const links = resolve(context, references, [...projects, ...(task.folder ? [task.folder] : [])]);
  const root: Node = {
    kind: "prompt",
    label: task.id,
    file: task.at.source.file,
    passage: prompt,
    links,
    need: "required",
    depth: 0,
  };
  const nodes: Node[] = [];
  const queues = new Map(NEEDS.map((need) => [need, [] as Omit<Node, "links">[]]));
  const seen = new Set<string>();
  let cutAt: Node | undefined;

  function enter(node: Node): void {
    nodes.push(node);
    if (node.depth > LIMITS.skillDepth) cutAt ??= node;
    else
      for (const { reference, target } of node.links) {
        const need = weaker(node.need, reference.need);
        const step = { need, depth: node.depth + 1, parent: node, via: reference };
        if (target.kind === "skill") {
          const { skill } = target;
          if (!seen.has(skill.path))
            queues.get(need)?.push({ ...step, kind: "skill", label: skill.name, file: skill.path, skill });
        } else if (target.kind === "file" && !seen.has(target.path)) {
          const { path: file } = target;
          const own = node.skill && isInside(machine, file, machine.path.dirname(node.skill.path));
          const kind = node.kind === "instructions" ? node.kind : "resource";
          if (own || reference.need !== "passing" || node.kind === "instructions")
            queues
              .get(need)
              ?.push({ ...step, kind, label: machine.path.basename(file), file, skill: own ? node.skill : undefined });
        }
      }
  }

  /** A skill's own pages and the task's own instructions are read on; a project's files are data. */
  function textOf({ kind, file, skill }: Omit<Node, "links">): Source | undefined {
    if (kind === "skill") return skill?.fault === undefined && !skill?.disabled ? skill?.source : undefined;
    const ownedByTask =
      task.folder !== undefined && isInside(machine, file, task.folder) && !/[\\/]memory\.md$/.test(file);
    return file.endsWith(".md") && (kind === "instructions" || skill || ownedByTask)
      ? sourceOf(machine, file)
      : undefined;
  }

  enter(root);
  for (const file of setting.environment.instructions)
    queues.get("required")?.push({
      kind: "instructions",
      label: machine.path.basename(file),
      file,
      need: "required",
      depth: 1,
      parent: root,
    });
  for (const queue of queues.values())
    for (const step of queue) {
      if (seen.size === seen.add(step.file).size) continue;
      const source = textOf(step);
      const links = source
        ? remember(cache, step.file, () => linksOf(context, launch.agent, source, step, projects))
        : [];
      enter({ ...step, passage: source && passageOf(source), links });
    }
  return { ...context, destination, nodes, cutAt };
}
