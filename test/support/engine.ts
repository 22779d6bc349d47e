import assert from "node:assert/strict";
import { analyze } from "../../server/src/planner/analysis";
import { toOrchPlan } from "../../server/src/planner/output/orchPlan";
import { filesInMemory } from "../../server/src/planner/project/projectFiles";
import { applyEdits, cursorAfter } from "../../server/src/base/text/edit";
import { assertValidPlan } from "./schema";

export const CURSOR = "‸";

/** A template literal without its first line break and its common indentation. Backslashes stay as typed; ´ is a backtick. */
export function md(strings, ...values) {
  const lines = String.raw(strings, ...values)
    .replace(/^\n/, "")
    .replace(/ *$/, "")
    .split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => /^ */.exec(line)[0].length));
  return lines
    .map((line) => line.slice(indent))
    .join("\n")
    .replaceAll("´", "`");
}

/** One task with an id, and metadata lines. */
export const task = (id, ...metadata) =>
  [`- Do ${id}`, `  - id: ${id}`, ...metadata.map((line) => `  - ${line}`)].join("\n");

/** A task whose scope is a folder of its own. */
export const scoped = (id, ...metadata) => task(id, `scope: ${id}/`, ...metadata);

export const team = (id, subtasks, ...metadata) =>
  `${task(id, "agent: orchestrator", ...metadata, "subtasks:")}\n${subtasks.join("\n").replace(/^/gm, "    ")}`;

export const list = (...tasks) => ["Use $select:", ...tasks, ""].join("\n");

/** `options.files` is a list of the project's paths. */
export const analysisOf = (text, { files = [], ...options } = {}) =>
  analyze(text, { files: filesInMemory(files), ...options });

export const planOf = (text, options) => analysisOf(text, options).plans[0];

export const orchPlanOf = (text, options) =>
  assertValidPlan(toOrchPlan(planOf(text, options), { locator: "tasks.md:1", createdAt: new Date(0) }));

/** "a b | c" */
export const showWaves = (level) => level.waves.map((wave) => wave.map(({ task }) => task.id).join(" ")).join(" | ");

export const wavesOf = (text, options) => showWaves(planOf(text, options).top);

/** The text under each finding of a code. */
export const underlined = (text, code, options) =>
  analysisOf(text, options)
    .findings.filter((finding) => finding.code === code)
    .map(({ span }) => text.slice(span.start, span.end));

export const warningsOf = (text, options) =>
  analysisOf(text, options)
    .findings.filter(({ severity }) => severity === "warning" || severity === "error")
    .map(({ code }) => code);

/** The edited text, with a mark where the edits leave the cursor. */
export function edited(text, edits) {
  const result = applyEdits(text, edits);
  const cursor = cursorAfter(edits);
  return cursor === undefined ? result : result.slice(0, cursor) + CURSOR + result.slice(cursor);
}

/** The text after the fix, of the first finding of a code, whose title starts with `title`. */
export function fixed(text, code, title = "", options = {}) {
  const fixes =
    analysisOf(text, options)
      .findings.find((finding) => finding.code === code)
      ?.fixes?.() ?? [];
  const fix = fixes.find((each) => each.title === title) ?? fixes.find((each) => each.title.startsWith(title));
  assert.ok(fix, `${code} offers no "${title}" among ${JSON.stringify(fixes.map((each) => each.title))}`);
  return edited(text, fix.edits);
}
