import type { Machine, Source } from "../machine";
import type { Origin } from "../reading/passage";
import type { Launch } from "../task";

export interface Skill {
  readonly name: string;
  /** The real path of its main file. */
  readonly path: string;
  readonly source?: Source;
  /** Why its host rejects it. */
  readonly fault?: string;
  readonly tooLarge?: boolean;
  readonly disabled?: BlockingSetting;
  /** Only a person's own `$name` or `/name` starts it; the model may not. */
  readonly explicitOnly?: () => BlockingSetting | undefined;
  /** MCP servers that it declares. */
  readonly servers?: () => readonly { readonly name: string; readonly url?: string; readonly at: Origin }[];
}

/** A setting, as in "`enabled = false` turns it off". */
export interface BlockingSetting {
  readonly setting: string;
  readonly at: Origin;
}

export interface Restriction {
  /** As in "…, but its sandbox is read-only". */
  readonly reason: string;
  /** False when it rests on a default, or a rule elsewhere may lift it. */
  readonly certain: boolean;
}

/** What a run is given in one destination. */
export interface Environment {
  readonly skills: readonly Skill[];
  /** The skills that `name` means. More than one usable skill is ambiguous. */
  named(name: string): readonly Skill[];
  /** `name` is no file here, but comes with the agent (`built-in`) or may come from an account (`unseen`). */
  supplies(name: string): "built-in" | "unseen" | undefined;
  readonly lookedIn: readonly string[];
  readonly instructions: readonly string[];
  /** Names and addresses of the configured MCP servers. */
  readonly servers: ReadonlySet<string>;
  /** Servers also come from places that cannot be read here. */
  readonly moreServers: boolean;
  /** For a task that names none. */
  readonly model?: string;
  readonly permissions: string;
  /** The agent asks whether to trust the folder before it works there. */
  readonly asksForTrust?: boolean;
  readonly noWrites?: Restriction;
  readonly noNetwork?: Restriction;
  readonly evidenceLimits: readonly string[];
}

export interface WorkingFolder {
  /** Undefined when the destination is unknown or gone. */
  readonly folder: string | undefined;
  /** False for a project file that the run's fresh worktree will not have. */
  readonly sees: (path: string) => boolean;
}

/** The program that runs a prompt. It decides how skills are named and found. */
export interface Agent {
  readonly title: string;
  readonly sigil: "$" | "/";
  /** Tools of other agents, which a prompt that was moved here may still name. */
  readonly foreignTools: RegExp;
  environment(machine: Machine, launch: Launch, site: WorkingFolder): Environment;
}

export const isUsable = (skill: Skill): boolean => skill.fault === undefined && skill.disabled === undefined;
