import { readJson, spanAt, spanOfNode, valueOfNode } from "../../base/json";
import { type Analysis, findingsOnly } from "../analysis";
import type { Finding } from "../rules/rule";
import type { Severity } from "../../protocol/diagnostic";
import { at, type Span } from "../../base/text/span";
import { isRecord, readSettings, type Settings, unknownName } from "./settings";

/** A project file. Its faults are the findings of an analysis without plans, so they are shown as any others are. */
export interface ProjectConfig {
  readonly settings: Settings;
  readonly analysis: Analysis;
}

/** The audit reads its own key. */
export const CONFIG_KEYS = [
  "$schema",
  "severity",
  "cap",
  "ignore",
  "shared",
  "protected",
  "setupInputs",
  "specKit",
  "audit",
];

/** Reads JSON with comments and trailing commas. Never throws. */
export function readProjectConfig(text: string): ProjectConfig {
  const { root: tree, error } = readJson(text);
  if (error) return brokenConfig(text, error.span, `This is not valid JSON (${error.cause})`);
  if (!tree) return configOf(text, {}, []);
  const value: unknown = valueOfNode(tree);
  if (!isRecord(value)) return brokenConfig(text, spanOfNode(tree), "The settings must be one JSON object");

  const { settings, faults } = readSettings(value);
  const unknown = Object.keys(value).filter((key) => !CONFIG_KEYS.includes(key));
  const findings = [...unknown.map((key) => unknownName([key], "setting", CONFIG_KEYS)), ...faults].map(
    ({ path, part, message }) => finding("warning", spanAt(tree, path, part) ?? at(0), message),
  );
  findings.sort((a, b) => a.span.start - b.span.start);
  return configOf(text, settings, findings);
}

export const brokenConfig = (text: string, span: Span, fact: string): ProjectConfig =>
  configOf(text, {}, [finding("error", span, `${fact}, so the default settings apply.`)]);

const configOf = (text: string, settings: Settings, findings: Finding[]): ProjectConfig => ({
  settings,
  analysis: findingsOnly(text, findings),
});

const finding = (severity: Severity, span: Span, message: string): Finding => ({
  code: "invalid_config",
  severity,
  span,
  message,
});
