import fc from "fast-check";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { seededRandom } from "../../bench/lists";
import { fixAll } from "../../server/src/planner/editing/fixAll";
import { explain } from "../../server/src/planner/output/explanation";
import { toOrchPlan } from "../../server/src/planner/output/orchPlan";
import { inOrder } from "../../server/src/base/text/edit";
import { analysisOf } from "../support/engine";
import { styles, taskTrees, writeList } from "../support/randomLists";
import { assertValidPlan } from "../support/schema";
import { mutate } from "./mutate";

/** Only a hang takes this long, on any machine. */
const HANG_MS = 20_000;

const context = createContext();
const withinTime = (work) => runInContext("work()", Object.assign(context, { work }), { timeout: HANG_MS });

function seeds(seed) {
  const examples = join(__dirname, "../../examples");
  const files = readdirSync(examples, { recursive: true }).filter(
    (path) => /\.(md|jsonl?)$/.test(path) && !path.startsWith("home"),
  );
  const lists = fc.sample(fc.tuple(taskTrees({ faulty: true, maxLength: 4 }), styles), { seed, numRuns: 8 });
  return [
    ...files
      .sort()
      .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(join(examples, path), "utf8") })),
    ...lists.map(([tasks, style]) => ({ path: "tasks.md", text: writeList(tasks, style) })),
  ];
}

/** Runs the whole engine on a text, and names what it met there: the formats and the codes. */
function exercise({ path, text }) {
  const analysis = analysisOf(text, { path, files: ["src/api/teams.ts", "docs/export.md"] });
  const inside = ({ start, end }) =>
    assert.ok(0 <= start && start <= end && end <= text.length, `${start}..${end} is outside the text`);
  for (const { code, span, related = [], fixes } of analysis.findings) {
    [span, ...related.map((each) => each.span)].forEach(inside);
    for (const { title, edits } of fixes?.() ?? []) {
      edits.forEach(inside);
      inOrder(edits).forEach((edit, index, all) =>
        assert.ok(index === 0 || all[index - 1].end <= edit.start, `${code}, ${title}: edits overlap`),
      );
    }
  }
  for (const plan of analysis.plans) {
    for (const { source } of plan.tasks)
      [source.span, source.head, ...source.scope, ...source.dependsOn].forEach(inside);
    assert.equal(plan.placements.size + plan.omissions.size, plan.tasks.length);
    assertValidPlan(toOrchPlan(plan, { locator: path, createdAt: new Date(0) }));
    explain(plan);
  }
  fixAll(analysis);
  return [...analysis.plans.map(({ list }) => list.kind), ...new Set(analysis.findings.map(({ code }) => code))]
    .sort()
    .join();
}

/**
 * Mutates the examples. A text that shows a new mix of formats and codes joins the corpus, which leads the search
 * deeper. Throws on the first failure, with the text that caused it.
 */
export function fuzz({ seed, runs }) {
  const random = seededRandom(seed);
  const corpus = seeds(seed);
  const seedCount = corpus.length;
  const seen = new Set();
  for (let run = 0; run < runs; run++) {
    const { path, text } = corpus[random(random(2) === 0 ? seedCount : corpus.length)];
    const sample = { path, text: mutate(text, corpus, random) };
    try {
      const outcome = withinTime(() => exercise(sample));
      if (!seen.has(outcome)) corpus.push(sample);
      seen.add(outcome);
    } catch (error) {
      throw new Error(`Seed ${seed}, run ${run}, ${path}:\n${JSON.stringify(sample.text)}`, { cause: error });
    }
  }
  return seen;
}
