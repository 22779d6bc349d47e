import fc from "fast-check";
import assert from "node:assert/strict";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { seededRandom } from "../../bench/lists";
import { planFolderOf, workspaceInMemory } from "../../server/src/planner";
import { fixAll } from "../../server/src/planner/editing/fixAll";
import { explain } from "../../server/src/planner/output/explanation";
import { toOrchPlan } from "../../server/src/planner/output/orchPlan";
import { inOrder } from "../../server/src/base/text/edit";
import { markDone } from "../support/doneMarks";
import { analysisOf } from "../support/engine";
import { textsUnder } from "../support/folderPlans";
import { styles, taskTrees, writeList } from "../support/randomLists";
import { assertValidPlan } from "../support/schema";
import { mutate } from "./mutate";

/** Only a hang takes this long, on any machine. */
const HANG_MS = 20_000;

const context = createContext();
const withinTime = (work) => runInContext("work()", Object.assign(context, { work }), { timeout: HANG_MS });

const examples = Object.entries(textsUnder(join(__dirname, "../../examples"))).filter(
  ([path]) => /\.(md|jsonl?|yml)$/.test(path) && !path.startsWith("home"),
);

function seeds(seed) {
  const lists = fc.sample(fc.tuple(taskTrees({ faulty: true, maxLength: 4 }), styles), { seed, numRuns: 8 });
  return [
    ...examples.map(([path, text]) => ({ path, text })),
    ...lists.map(([tasks, style]) => ({ path: "tasks.md", text: writeList(tasks, style) })),
  ];
}

/** The other examples lie around the text. If it is a side file of a folder's plan, that plan is read. */
function analysisAround({ path, text }) {
  const workspace = workspaceInMemory(new Map([...examples, [path, text]]));
  const options = { workspace, files: ["src/api/teams.ts", "docs/export.md"] };
  const folder = planFolderOf(path) === undefined ? planFolderOf(path.replace(/\/[^/]*$/, "")) : undefined;
  return folder ? analysisOf("", { ...options, path: folder }) : analysisOf(text, { ...options, path });
}

/** Runs the whole engine on a text, and names what it met there: the formats and the codes. */
function exercise({ path, text }) {
  const analysis = analysisAround({ path, text });
  const inside = ({ start, end }) =>
    assert.ok(
      0 <= start && start <= end && end <= analysis.sources.fileAt(start).end,
      `${start}..${end} is not within one file`,
    );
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
    const last = plan.tasks.at(-1);
    if (last) markDone(analysis, plan.list, last.source);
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
