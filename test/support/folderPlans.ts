import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { applyEdits } from "../../server/src/base/text/edit";
import { analyze, workspaceInMemory } from "../../server/src/planner";
import { toOrchPlan } from "../../server/src/planner/output/orchPlan";
import { showWaves } from "./engine";
import { assertValidPlan } from "./schema";

/** The files under `folder`, by their paths from it. */
export const textsUnder = (folder): Record<string, string> =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(folder, path)).isFile())
      .sort()
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(folder, path), "utf8")]),
  );

/** `path` is one of `texts`, or a folder that holds them. */
export const analysisIn = (texts, path, options = {}) =>
  analyze(texts[path] ?? "", { path, workspace: workspaceInMemory(new Map(Object.entries(texts))), ...options });

export function afterEdits(texts, { sources }, edits) {
  const changed = [...sources.editsByFile(edits)].map(([{ path, text }, own]) => [path, applyEdits(text, own)]);
  return { ...texts, ...Object.fromEntries(changed) };
}

/** Reads a plan over many files, which must also give a valid OrchPlan. */
export function readFolder(texts, path, options = {}) {
  const analysis = analysisIn(texts, path, options);
  const [plan] = analysis.plans;
  assert.ok(plan, "there is no plan");
  assertValidPlan(toOrchPlan(plan, { locator: path, createdAt: new Date(0) }));
  const byId = (valueOf) => Object.fromEntries(plan.tasks.map((task) => [task.id, valueOf(task)]));
  const { sources, findings, text } = analysis;
  return {
    analysis,
    plan,
    waves: showWaves(plan.top),
    states: byId(({ state }) => state),
    scopes: byId(({ scope }) => scope.entries.map((entry) => entry.path).join(" ")),
    /** "file code: the underlined text" */
    findings: findings.map(
      ({ code, span }) =>
        `${sources.fileAt(span.start).path.split("/").at(-1)} ${code}: ${text.slice(span.start, span.end)}`,
    ),
    /** The files after the first fix of that title. */
    fixed(title) {
      const fix = findings.flatMap(({ fixes }) => fixes?.() ?? []).find((each) => each.title === title);
      assert.ok(fix, `nothing offers "${title}"`);
      return afterEdits(texts, analysis, fix.edits);
    },
  };
}
