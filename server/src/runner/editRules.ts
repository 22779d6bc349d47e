// Judges one path. The rules are plain data, so that the guard can use them without loading the planner.
import { expand } from "brace-expansion";
import { quote, series } from "../base/text/words";
import type { RunStray } from "../protocol/run";
import type { ProjectFiles } from "../planner/project/projectFiles";
import { fold, isExclusion, literalPart, normalizePath } from "../planner/schedule/paths";
import { entryMatcher, type Matcher } from "../planner/paths/entryMatcher";
import type { Change } from "./facts";
import { followsManifest, isLockfile, manifestNamesOf } from "./lockfiles";
import { isHomeOfProtectedFiles, isProtectedByDefault } from "./protectedFiles";

export interface OwnScope {
  readonly included: readonly string[];
  /** Without their `!`. */
  readonly excluded: readonly string[];
}

export interface OtherScope extends OwnScope {
  readonly id: string;
  /** The ids of its orchestrators. */
  readonly above: readonly string[];
  /** It has unfinished work in a worktree, or is under way by the file's word. */
  readonly isAtWork: boolean;
}

/** What one task may change. Paths count from the project root. */
export interface EditRules {
  /** The scopes that it may work in, less `excluded`. */
  readonly grants: readonly OwnScope[];
  readonly excluded: readonly string[];
  /** A scope that was guessed or is missing only keeps the task out of the files of others who are at work. */
  readonly isEnforced: boolean;
  readonly shared: readonly string[];
  /** The files in which its format records its outcome. */
  readonly recordFiles: readonly string[];
  /** The files of the plan, which are protected. */
  readonly planFiles: readonly string[];
  /** What the project protects beside the usual files. */
  readonly protectedEntries: readonly string[];
  /** The claims that were granted. */
  readonly claims: readonly string[];
  /** A person must grant every claim. */
  readonly strictScope: boolean;
  /** How many folders the project root lies below the top of its repository. */
  readonly rootDepth: number;
  readonly others: readonly OtherScope[];
}

function anyOf(entries: readonly string[], files: ProjectFiles): Matcher {
  const matchers = entries.map((entry) => entryMatcher(entry, files));
  return (path) => matchers.some((matches) => matches(path));
}

export function scopeMatcher({ included, excluded }: OwnScope, files: ProjectFiles): Matcher {
  const [includes, excludes] = [anyOf(included, files), anyOf(excluded, files)];
  return (path) => includes(path) && !excludes(path);
}

/** What the rules say about paths and patterns. Every method takes them folded. */
class Judge {
  private readonly isInScope: Matcher;
  private readonly isExcluded: Matcher;
  private readonly isFree: Matcher;
  private readonly isProtectedByProject: Matcher;
  private readonly planFiles: ReadonlySet<string>;
  private readonly entries: readonly string[];
  private otherScopes?: { other: OtherScope; holds: Matcher }[];

  constructor(
    private readonly rules: EditRules,
    private readonly files: ProjectFiles,
  ) {
    const grants = rules.grants.map((grant) => scopeMatcher(grant, files));
    const free = [...rules.shared, ...rules.recordFiles, ...rules.claims];
    this.isExcluded = anyOf(rules.excluded, files);
    this.isInScope = (path) => !this.isExcluded(path) && grants.some((matches) => matches(path));
    this.isFree = anyOf(free, files);
    this.isProtectedByProject = anyOf(rules.protectedEntries, files);
    this.planFiles = new Set(rules.planFiles.map(fold));
    this.entries = [...rules.grants.flatMap(({ included }) => included), ...free];
  }

  isPlanFile(path: string): boolean {
    return this.planFiles.has(path);
  }

  isProtected(path: string): boolean {
    return this.isPlanFile(path) || isProtectedByDefault(path) || this.isProtectedByProject(path);
  }

  /** A wide entry such as `**` covers protected files without naming them. */
  namesProtectedFiles(entry: string): boolean {
    return alternativesOf(entry).some(
      (each) => this.isProtected(each) || this.isProtected(`${each}/*`) || isHomeOfProtectedFiles(literalPart(each)),
    );
  }

  needsPerson(path: string): boolean {
    if (!this.isProtected(path) || this.rules.recordFiles.some((file) => fold(file) === path)) return false;
    const naming = this.entries.filter((entry) => entryMatcher(entry, this.files)(path));
    return !this.isListed(path) || !naming.some((entry) => this.namesProtectedFiles(fold(entry)));
  }

  isListed(path: string): boolean {
    return this.isFree(path) || this.isInScope(path);
  }

  holdersOf(path: string): OtherScope[] {
    this.otherScopes ??= this.rules.others.map((other) => ({ other, holds: scopeMatcher(other, this.files) }));
    return this.otherScopes.filter(({ holds }) => holds(path)).map(({ other }) => other);
  }

  /** Whether the path is the task's to change, if it is not protected. */
  isOwn(path: string, changed: readonly string[] = []): boolean {
    if (this.isListed(path)) return true;
    if (this.isExcluded(path)) return false;
    if (!this.rules.isEnforced && !this.holdersOf(path).some(({ isAtWork }) => isAtWork)) return true;
    if (!isLockfile(path)) return false;
    return [...changed, ...this.likelyManifestsOf(path)].some(
      (manifest) => followsManifest(path, manifest) && this.isOwn(fold(manifest)),
    );
  }

  private likelyManifestsOf(lockfile: string): string[] {
    const names = manifestNamesOf(lockfile);
    const entries = this.entries.flatMap(alternativesOf);
    const beside = names.map((name) => lockfile.replace(/[^/]*$/, name));
    // Cargo's manifest starts with a capital letter, and the file system may mind.
    const spellings = names.flatMap((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]);
    const inFolders = entries.flatMap((entry) => spellings.map((name) => `${literalPart(entry)}/${name}`));
    return [...beside, ...entries, ...inFolders.filter((path) => this.files.exists(path))];
  }

  strayAt(path: string, changed?: readonly string[]): RunStray | undefined {
    const folded = fold(path);
    if (this.needsPerson(folded)) {
      const what = this.isPlanFile(folded) ? "It is the plan" : "It is protected";
      return { path, heldBy: [], text: `${what}, so a person must allow the change.` };
    }
    if (this.isOwn(folded, changed)) return undefined;
    const holders = this.holdersOf(folded);
    // A subtask says more than its orchestrator does.
    const outer = new Set(holders.flatMap(({ above }) => above));
    const heldBy = holders.map(({ id }) => id).filter((id) => !outer.has(id));
    const text = heldBy.length > 0 ? `It is held by ${series(heldBy.map(quote))}.` : "No task holds it.";
    return { path, heldBy, text };
  }
}

const MOST_ALTERNATIVES = 100;
const MOST_WILDCARDS = 8;

const alternativesOf = (entry: string): string[] =>
  entry.includes("{") ? expand(`./${entry}`, { max: MOST_ALTERNATIVES }).map(normalizePath) : [entry];

/** Gives a function that says why the task may not change a path, or nothing if it may. */
export function strayFinder(rules: EditRules, files: ProjectFiles): (path: string) => RunStray | undefined {
  const judge = new Judge(rules, files);
  return (path) => judge.strayAt(path);
}

/** Protected files included. A lockfile may follow a manifest that is among `paths`. */
export function straysAmong(rules: EditRules, files: ProjectFiles, paths: readonly string[]): RunStray[] {
  const judge = new Judge(rules, files);
  return paths.flatMap((path) => judge.strayAt(path, paths) ?? []);
}

export interface JudgedChanges {
  /** The agent can claim these, or take them back. */
  readonly strays: RunStray[];
  /** The protected files. */
  readonly needPerson: string[];
}

export function judgeChanges(
  rules: EditRules,
  files: ProjectFiles,
  changes: readonly (Pick<Change, "path"> | string)[],
): JudgedChanges {
  const judge = new Judge(rules, files);
  const paths = changes.map((change) => (typeof change === "string" ? change : change.path));
  const faults = straysAmong(rules, files, paths);
  const needsPerson = ({ path }: RunStray): boolean => judge.needsPerson(fold(path));
  return {
    strays: faults.filter((fault) => !needsPerson(fault)),
    needPerson: faults.filter(needsPerson).map(({ path }) => path),
  };
}

/** `own` needs no claim, `granted` is granted at once, and `refused` cannot be granted at all. */
export type ClaimVerdict = "own" | "granted" | "person" | "refused";

/** `claimed` is a file, a folder or a pattern. A wide one never unlocks the protected files in it. */
export function claimVerdict(rules: EditRules, files: ProjectFiles, claimed: string): ClaimVerdict {
  const path = fold(normalizePath(claimed));
  if (!isClaimable(path, rules.rootDepth)) return "refused";
  const judge = new Judge(rules, files);
  if (judge.isProtected(path)) return judge.needsPerson(path) ? "person" : "own";
  if (judge.isListed(path)) return "own";
  if (judge.namesProtectedFiles(path)) return "person";
  // Where the scope is only a guess, the claim is not needed, but it is still worth its lock and its record.
  if (judge.isOwn(path)) return rules.isEnforced || rules.strictScope ? "own" : "granted";
  return rules.strictScope ? "person" : "granted";
}

const LONGEST_CLAIM = 500;

function isClaimable(path: string, rootDepth: number): boolean {
  if (path.length > LONGEST_CLAIM || isExclusion(path) || /\p{Cc}/u.test(path)) return false;
  const alternatives = alternativesOf(path);
  if (alternatives.length >= MOST_ALTERNATIVES || (path.match(/\*+/g) ?? []).length > MOST_WILDCARDS) return false;
  return alternatives.every((each) => {
    const names = each.split("/");
    const isOutside = /^([/~]|[a-z]:)/.test(each) || names.filter((name) => name === "..").length > rootDepth;
    const takesEverything = literalPart(each).replace(/^[./]+$/, "") === "";
    return !isOutside && !takesEverything && !names.includes(".git");
  });
}

/** Whether someone wrote down that the path is the task's: in its scope, or in a claim that was granted. */
export function isInWrittenScope(rules: EditRules, files: ProjectFiles, path: string): boolean {
  const written = { ...rules, grants: rules.isEnforced ? rules.grants : [], shared: [], recordFiles: [] };
  return new Judge(written, files).isListed(fold(path));
}

/** Whether two texts differ in nothing but the marks of their checkboxes. */
export function differsOnlyInTicks(before: string, after: string): boolean {
  const unticked = (text: string): string =>
    text
      .replaceAll("\r\n", "\n")
      .replace(/\[[ xX~/-]\]/g, "[ ]")
      .trimEnd();
  return unticked(before) === unticked(after);
}
