// Resolves what one text names: each reference becomes a link to a skill or a file, or a broken one.
import { filterMap } from "../../base/collections";
import { memoized } from "../../base/memo";
import { AGENTS } from "../agents";
import { codexHome } from "../agents/codex";
import { isUsable, type Skill } from "../agents/agent";
import { folderNameOf, readSkillFile, SKILL_FILE } from "../agents/skillFiles";
import { ancestors, isFile, isFolder, isInside, repositoryOf, resolvePath } from "../files";
import type { Machine, Source } from "../machine";
import { pathMentions } from "../prose/pathMentions";
import { isEnglish, sentencesOf } from "../prose/prose";
import type { Reference } from "../prose/reference";
import { skillMentions } from "../prose/skillMentions";
import { bodyStartOf } from "../reading/frontMatter";
import type { AgentName } from "../task";
import { type RunSetup, trackedIn } from "./runSetup";

export type LinkTarget =
  | { readonly kind: "skill"; readonly skill: Skill }
  | { readonly kind: "file"; readonly path: string }
  | { readonly kind: "ambiguous"; readonly skills: readonly Skill[] }
  /** `elsewhere` is the one skill of that name, when a link's path leads nowhere. */
  | { readonly kind: "missingSkill"; readonly name: string; readonly elsewhere?: Skill }
  | { readonly kind: "missingFile"; readonly path: string; readonly untracked: boolean }
  | { readonly kind: "unseen"; readonly name: string };

export interface ChainLink {
  readonly reference: Reference;
  readonly target: LinkTarget;
}

export interface LinkContext extends RunSetup {
  readonly machine: Machine;
  /** Skills and files may also come from a place that cannot be read, so one that is not found is not missing. */
  readonly partial: boolean;
}

export function referencesIn(text: string, agent: AgentName, prompt: boolean): Reference[] {
  const sentences = sentencesOf(text, prompt ? 0 : bodyStartOf(text));
  const voice = { prompt, foreign: prompt && !isEnglish(text) };
  const skills = skillMentions(text, sentences, AGENTS[agent].sigil, voice);
  return [...skills, ...pathMentions(sentences, voice)].sort((a, b) => a.start - b.start);
}

export const referencesInFile = memoized((source: Source, agent: AgentName) => referencesIn(source.text, agent, false));

function expand({ machine }: LinkContext, base: string, path: string): string {
  const portable = machine.platform === "win32" ? path : path.replaceAll("\\", "/");
  return resolvePath(
    machine,
    base,
    portable.replace(/^\$\{?CODEX_HOME\}?/, () => codexHome(machine)),
  );
}

function skillAt(context: LinkContext, file: string): Skill {
  const { machine, environment } = context;
  const path = machine.realPath(file);
  // A skill outside the search path is a file like any other, which the agent can still read.
  return (
    environment.skills.find((skill) => skill.path === path) ?? {
      ...readSkillFile(machine, path),
      name: folderNameOf(machine, path),
    }
  );
}

/** "The triage skill" can mean `issue-triage`, and "the code review skill" can mean `review`. */
function skillsLike({ environment }: LinkContext, name: string): Skill[] {
  const partsOf = (text: string) => text.toLowerCase().split(/[-_: ]/);
  const covers = (long: string, short: string) => partsOf(short).every((part) => partsOf(long).includes(part));
  return environment.skills.filter(
    (skill) => isUsable(skill) && (covers(skill.name, name) || covers(name, skill.name)),
  );
}

function byName(context: LinkContext, name: string, reference: Reference): LinkTarget | undefined {
  const { environment } = context;
  // Skills that were copied out of their plugin still name each other with its prefix.
  const names = reference.form === "named" ? [name, name.replace(/.*:/, "")] : [name];
  const all = names.map((candidate) => environment.named(candidate)).find(({ length }) => length > 0) ?? [];
  const usable = all.filter(isUsable);
  const [skill] = usable.length > 0 ? usable : all;
  if (usable.length > 1 && reference.form === "invoked") return { kind: "ambiguous", skills: usable };
  if (skill) return { kind: "skill", skill };
  const supplied = environment.supplies(name);
  const [alike, another] = reference.loose && supplied !== "built-in" ? skillsLike(context, name) : [];
  if (alike) return another ? undefined : { kind: "skill", skill: alike };
  const misspelt =
    reference.form === "invoked" && environment.named(name.toLowerCase().replaceAll("_", "-")).length > 0;
  if (supplied === "built-in" || (reference.doubtful && !misspelt)) return undefined;
  return supplied === "unseen" || context.partial ? { kind: "unseen", name } : { kind: "missingSkill", name };
}

function byLink(context: LinkContext, name: string, written: string, bases: readonly string[]): LinkTarget {
  const { machine, environment } = context;
  const file = bases
    .flatMap((base) => [written, written.replaceAll("%20", " ")].map((path) => expand(context, base, path)))
    .flatMap((path) => [path, machine.path.join(path, SKILL_FILE)])
    .find((path) => isFile(machine, path) && (machine.path.isAbsolute(written) || context.site.sees(path)));
  if (file) return { kind: "skill", skill: skillAt(context, file) };
  const namesakes = environment.named(name).filter(isUsable);
  return { kind: "missingSkill", name, elsewhere: namesakes.length === 1 ? namesakes[0] : undefined };
}

/** "Read config.toml" may mean the one in a subfolder. */
function isSomewhereInProject({ machine, site }: LinkContext, path: string): boolean {
  const repository = site.folder && repositoryOf(machine, site.folder);
  const tail = `/${path.replace(/\/$/, "")}`;
  return !!repository && [...(trackedIn(machine, repository) ?? [])].some((tracked) => `/${tracked}`.endsWith(tail));
}

function byPath(context: LinkContext, path: string, bases: readonly string[]): LinkTarget | undefined {
  const { machine, site } = context;
  const rooted = /^([~/$]|[A-Z]:)/.test(path);
  const candidates = bases.map((base) => expand(context, base, path));
  const found = candidates.find((candidate) => machine.stat(candidate) && (rooted || site.sees(candidate)));
  if (found)
    return machine.path.basename(found) === SKILL_FILE && isFile(machine, found)
      ? { kind: "skill", skill: skillAt(context, found) }
      : { kind: "file", path: found };
  const untracked = candidates.some((candidate) => machine.stat(candidate));
  const absolute = expand(context, machine.home, path);
  if (/[\\/]SKILL\.md$/.test(path) && (rooted || site.folder !== undefined))
    return byLink(context, folderNameOf(machine, absolute), path, []);
  // A path from a root that this machine does not have is an address on a server; a temporary file is made by the run.
  const top = ancestors(machine, absolute).at(-2) ?? absolute;
  const local =
    (isFolder(machine, top) || /^\/(Users|home)$/.test(top) || /^[A-Z]:/.test(path)) &&
    !/^\/(tmp|dev|proc)\//.test(path);
  if (rooted ? !local && !isInside(machine, absolute, machine.home) : !untracked && isSomewhereInProject(context, path))
    return undefined;
  return { kind: "missingFile", path, untracked };
}

/** `bases` are the folders that a relative path may start from. */
export function resolve(context: LinkContext, references: readonly Reference[], bases: readonly string[]): ChainLink[] {
  const { machine } = context;
  const skillLinks = filterMap(references, (reference) => {
    const { name, path } = reference;
    const target =
      name === undefined
        ? undefined
        : path === undefined
          ? byName(context, name, reference)
          : byLink(context, name, path, [...bases, machine.home]);
    return target && { reference, target };
  });
  // "Use $pdf, and run scripts/fill.py" and "In ~/notes, read todo.md" name a folder first.
  const named = new Set([
    ...bases,
    ...skillLinks.flatMap(({ target }) => (target.kind === "skill" ? [machine.path.dirname(target.skill.path)] : [])),
    ...references
      .flatMap(({ form, path = "" }) => (form === "path" ? [expand(context, bases[0] ?? machine.home, path)] : []))
      .filter((path) => isFolder(machine, path)),
  ]);
  const searched = [...named, ...(named.size === 0 ? [machine.home] : [])].slice(0, 50);
  const pathLinks = filterMap(references, (reference) => {
    const target = reference.form === "path" && reference.path ? byPath(context, reference.path, searched) : undefined;
    return target && { reference, target };
  });
  return [...skillLinks, ...pathLinks].sort((a, b) => a.reference.start - b.reference.start);
}
