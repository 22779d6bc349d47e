// The settings that a repository keeps in git's local configuration, which no clone brings along.
import { Refusal } from "../../base/refusal";
import { quote, series } from "../../base/text/words";
import type { RunSettings } from "../../protocol/run";
import { mergeSettings } from "../../runner";
import { fieldsOf, git, tryGit } from "../git/git";
import { dollars, milliseconds, wholeNumberFrom } from "./amounts";
import { openRun, type Run, type RunTarget } from "./openRun";
import { readJournal } from "./store";

/** These hold for one call of `run`, so the run does not remember them. */
export interface RunnerLimits {
  readonly jobs?: number;
  /** How often a task goes back to its agent for one kind of failure. */
  readonly retries?: number;
  /** For each turn of an agent, and each command of a check. */
  readonly timeoutMs?: number;
}

export interface GivenSettings {
  /** From flags. They beat all else. */
  readonly settings?: RunSettings;
  /** From the editor's user settings. They lose to all else. */
  readonly fallback?: RunSettings & RunnerLimits;
}

async function readConfiguration({ anyFolder }: Run): Promise<Map<string, string[]>> {
  const { output } = await tryGit(anyFolder, ["config", "--local", "--includes", "-z", "--get-regexp", "^orchplan\\."]);
  const values = new Map<string, string[]>();
  for (const field of fieldsOf(output)) {
    // A key without a value is git's way to write "true".
    const [, key = "", value = "true"] = /^orchplan\.([^\n]*)(?:\n(.*))?$/s.exec(field) ?? [];
    values.set(key, [...(values.get(key) ?? []), value]);
  }
  return values;
}

function truth(value: string): boolean {
  if (/^(true|yes|on|1|false|no|off|0|)$/i.test(value)) return /^(true|yes|on|1)$/i.test(value);
  throw new Refusal("Give true or false.");
}

export async function configuredSettings(run: Run): Promise<{ settings: RunSettings; limits: RunnerLimits }> {
  const values = await readConfiguration(run);
  const read = <Value>(name: string, parse: (text: string) => Value): Value | undefined => {
    const text = values.get(name.toLowerCase())?.at(-1);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(`orchplan.${name} is ${quote(text ?? "")} in git's configuration. ${error.message}`);
    }
  };
  return {
    settings: {
      agent: read("agent", String),
      agentFor: values.get("agentfor"),
      setup: read("setup", String),
      check: read("check", String),
      message: read("message", String),
      reviewer: read("reviewer", String),
      review: read("review", truth),
      strictScope: read("strictScope", truth),
      allow: values.get("allow"),
      budget: read("budget", dollars),
    },
    limits: {
      jobs: read("jobs", wholeNumberFrom(1)),
      retries: read("retries", wholeNumberFrom(0)),
      timeoutMs: read("timeout", milliseconds),
    },
  };
}

/** Picks the settings out of something that has more, such as a command's flags. */
export function runSettingsIn(source: RunSettings = {}): RunSettings {
  const { agent, agentFor, setup, check, message, reviewer, review, strictScope, allow, budget } = source;
  return { agent, agentFor, setup, check, message, reviewer, review, strictScope, allow, budget };
}

/** A flag wins, then what the run has, then the repository's settings, then the editor's. */
export const settingsThatCount = (given: GivenSettings, ofRun: RunSettings | undefined, configured: RunSettings) =>
  mergeSettings(runSettingsIn(given.settings), ofRun, configured, runSettingsIn(given.fallback));

export async function settingsOf(
  target: RunTarget,
  fallback?: RunSettings,
  settings?: RunSettings,
): Promise<RunSettings> {
  const run = openRun(target);
  const configured = await configuredSettings(run);
  return settingsThatCount({ settings, fallback }, readJournal(run.folder)?.settings, configured.settings);
}

/** Keeps the commands with which work has landed, where the repository has none of its own. Gives a sentence if it did. */
export async function rememberInRepository(run: Run, given: RunSettings): Promise<string[]> {
  const known = await readConfiguration(run);
  const names = (["agent", "setup", "check", "allow"] as const).filter(
    (name) => !known.has(name) && [given[name]].flat().some(Boolean),
  );
  for (const name of names)
    for (const value of [given[name] ?? []].flat())
      await git(run.anyFolder, ["config", "--local", "--add", `orchplan.${name}`, value], { writes: true });
  if (names.length === 0) return [];
  return [
    `This repository now remembers ${series(names.map((name) => `--${name}`))}. "git config orchplan.${names[0] ?? ""}" shows or changes it.`,
  ];
}
