import type { AnalysisOptions } from "../analysis";
import { rules } from "../rules";
import type { Severities } from "../rules/findings";
import { nearest } from "../../base/text/nearest";
import { quote, series } from "../../base/text/words";

/** What an editor's settings and a project file can both say. What is absent has its default. */
export interface Settings {
  readonly severity?: Severities;
  readonly cap?: number;
  /** Patterns in the syntax of `.gitignore`. */
  readonly ignore?: readonly string[];
  readonly specKit?: boolean;
  /** Paths and globs of the files that every task may edit and none locks. */
  readonly shared?: readonly string[];
  /** Globs of the files that only a person may grant to a task. */
  readonly protected?: readonly string[];
  /** Globs of the files whose change makes a run's set-up stale. */
  readonly setupInputs?: readonly string[];
}

/** A setting that cannot be used. `path` leads to it from the top. */
export interface InvalidSetting {
  readonly path: readonly string[];
  readonly part: "key" | "value";
  readonly message: string;
}

const LEVELS = ["error", "warning", "info", "hint", "off"] as const;

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function unknownName(path: readonly string[], noun: string, known: readonly string[]): InvalidSetting {
  const name = path.at(-1) ?? "";
  const [guess] = nearest(name.toLowerCase(), known);
  const message = `${quote(name)} is not a ${noun}, so it has no effect.${guess ? ` Did you mean ${quote(guess)}?` : ""}`;
  return { path, part: "key", message };
}

/** Keeps each setting that is valid, and says what is wrong with the others. */
export function readSettings(given: Readonly<Record<string, unknown>>): {
  settings: Settings;
  faults: InvalidSetting[];
} {
  const faults: InvalidSetting[] = [];
  const valid = <Value>(path: string[], value: unknown, test: (value: unknown) => value is Value, wanted: string) => {
    if (value === undefined || test(value)) return value;
    const message = `${quote(path.at(-1) ?? "")} must be ${wanted}, so its default applies.`;
    faults.push({ path, part: "value", message });
    return undefined;
  };

  const codes = rules.map(({ code }) => code);
  const levels = Object.entries(valid(["severity"], given.severity, isRecord, "an object from code to severity") ?? {});
  const severity: Record<string, Severities[string]> = {};
  for (const [code, written] of levels) {
    const level = valid(["severity", code], written, isLevel, series(LEVELS.map(quote), "or", LEVELS.length));
    if (!codes.includes(code)) faults.push(unknownName(["severity", code], "diagnostic code", codes));
    else if (level) severity[code] = level;
  }
  const cap = valid(["cap"], given.cap, isCap, 'a whole number from 1, or "auto"');
  const settings = {
    severity,
    cap: cap === "auto" ? Infinity : cap,
    ignore: valid(["ignore"], given.ignore, isTextList, "a list of patterns"),
    shared: valid(["shared"], given.shared, isTextList, "a list of paths or globs"),
    protected: valid(["protected"], given.protected, isTextList, "a list of paths or globs"),
    setupInputs: valid(["setupInputs"], given.setupInputs, isTextList, "a list of paths or globs"),
    specKit: valid(["specKit"], given.specKit, (value) => typeof value === "boolean", "true or false"),
  };
  return { settings, faults };
}

const isLevel = (value: unknown): value is (typeof LEVELS)[number] => LEVELS.some((level) => level === value);

const isCap = (value: unknown): value is number | "auto" =>
  value === "auto" || (Number.isInteger(value) && Number(value) >= 1);

const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((each) => typeof each === "string");

/** The project wins over one person's editor, so that the editor agrees with the project's CI. */
export const toOptions = (project: Settings = {}, editor: Settings = {}): AnalysisOptions => ({
  severities: { ...editor.severity, ...project.severity },
  defaultCap: project.cap ?? editor.cap,
  shared: project.shared,
  protected: project.protected,
  setupInputs: project.setupInputs,
  specKit: project.specKit ?? editor.specKit,
});
