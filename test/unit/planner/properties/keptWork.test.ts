import fc from "fast-check";
import assert from "node:assert/strict";
import { forgetRecent } from "../../../../server/src/base/memo";
import { formats, KeptWork, ParseCache } from "../../../../server/src/planner";
import { levelsOf } from "../../../../server/src/planner/schedule/plan";
import { list, scoped } from "../../../support/engine";
import { caps, seeded, styles, taskTrees, writeList } from "../../../support/randomLists";
import { analysisOfFiles, drafts, writers } from "../../../support/randomPlans";

/** What people type, and what changes how the text around it is read. */
const TYPED = [
  ...["x", "1", " ", "  ", "\n", "\r\n", "[", "]", "`", "*", ",", "> ", "- ", "1. ", "[x] ", "[P] ", "<!--", "-->"],
  ...["\n```\n", "\n  ```\n", "\n- More\n", "\n- scope: b\n", "\n  - depends_on: n1\n", "\n  > Aside\n", "\nProse\n"],
  ...["\n  depends on n1\n", "\n  - subtasks: two\n", " (depends on T001)", " in `src/a.ts`", " `src/parsre.ts`"],
  ...["\n  - scope: [src/parser, src/parsre.ts, lib/_.ts]\n", "\n  - role: contract\n", "\n  - related_to: n2\n"],
  ...[" skip_done: true", " <!-- orchplan-disable -->", "\nUse $select:\n"],
];
const PROJECT = ["src/a.ts", "src/parser.ts", "src/parser/index.ts", "src/parsre.ts", "a/x.ts", "b", "lib/_.ts"];

const settings = fc.record({
  cap: fc.constantFrom(undefined, 1, 2),
  maxTasks: fc.constantFrom(undefined, undefined, 2),
  parallel: fc.boolean(),
  assumeDisjoint: fc.boolean(),
  shared: fc.subarray(["src/a.ts", "a/**"]),
  severities: fc.constantFrom({}, { unknown_key: "off", duplicate_key: "off", missing_scope: "error" }),
  states: fc.constantFrom(undefined, new Map([["n2", { state: "under-way" }]])),
});

const place = { file: fc.nat(), at: fc.nat() };
const step = fc.oneof(
  fc.record({ ...place, typed: fc.constantFrom(...TYPED), deleted: fc.constantFrom(0, 0, 1, 9) }),
  fc.record({ ...place, typed: fc.constantFrom(...TYPED), atLineEnd: fc.constant(true) }),
  fc.record({ ...place, copiedTo: fc.nat(), isMove: fc.boolean() }),
  fc.record({ options: settings }),
  fc.record({ options: fc.record({ files: fc.subarray(PROJECT) }) }),
);

function textAfter(text, { at, typed, deleted = 0, atLineEnd, copiedTo, isMove }) {
  const lines = text.split("\n");
  const line = at % lines.length;
  if (typed === undefined) {
    const rest = isMove ? lines.toSpliced(line, 1) : lines;
    return rest.toSpliced(copiedTo % lines.length, 0, lines[line]).join("\n");
  }
  if (atLineEnd) return lines.with(line, lines[line] + typed.replace(/\n$/, "")).join("\n");
  const offset = at % (text.length + 1);
  return text.slice(0, offset) + typed + text.slice(offset + deleted);
}

/** Each version of a plan's files, with its settings and the project's files. */
function historyOf(files, steps) {
  const history = [{ files, options: { now: new Date(0) } }];
  for (const { options, ...edit } of steps) {
    const last = history.at(-1);
    const paths = Object.keys(last.files);
    const path = paths[edit.file % paths.length];
    const changed = options ? {} : { [path]: textAfter(last.files[path], edit) };
    history.push({ files: { ...last.files, ...changed }, options: { ...last.options, ...options } });
  }
  return history;
}

/** All that a host can learn from an analysis. A task of the plan is written as its id wherever it is referred to. */
function answerOf({ findings, plans }) {
  const answer = {
    findings: findings.map((finding) => ({ ...finding, fixes: finding.fixes?.() })),
    plans: plans.map((plan) => ({
      list: { ...plan.list, editor: undefined, syntax: { ...plan.list.syntax, editor: undefined } },
      tasks: plan.tasks.map((task) => [
        Object.entries(task),
        plan.list.syntax?.itemOf(task.source),
        plan.omissions.get(task),
        plan.usesOf(task),
      ]),
      levels: levelsOf(plan),
    })),
  };
  return JSON.stringify(answer, (key, value) => {
    if (value instanceof Set || value instanceof Map) return [...value];
    if (key === "consumes" || key === "members") return value?.map(({ span, id }) => span ?? id);
    return key === "identity" ? undefined : value?.claimedId === undefined ? value : value.id;
  });
}

function assertKeptEqualsFresh(files, steps) {
  const history = historyOf(files, steps);
  const stores = { kept: new KeptWork(), cache: new ParseCache() };
  // The answers are read only after the last edit, as a slow request would read them.
  const kept = history
    .map((version) => analysisOfFiles(version.files, { ...version.options, ...stores }))
    .map(answerOf);
  history.forEach((version, index) => {
    forgetRecent();
    const fresh = answerOf(analysisOfFiles(version.files, version.options));
    // Comparing the texts is quick, and comparing the values shows where they differ.
    if (kept[index] !== fresh) assert.deepEqual(JSON.parse(kept[index]), JSON.parse(fresh));
  });
}

describe("after any edits and changes of settings and files, the kept answer equals a fresh one", () => {
  const forAll = (plans, runs) =>
    fc.assert(fc.property(plans, fc.array(step, { minLength: 4, maxLength: 8 }), assertKeptEqualsFresh), seeded(runs));

  it("in lists of every style, with faults", () => {
    const lists = fc.tuple(taskTrees({ faulty: true, maxLength: 6 }), styles, caps);
    forAll(
      lists.map((parts) => ({ "tasks.md": writeList(...parts) })),
      80,
    );
  });

  for (const { kind, label } of formats.filter(({ traits }) => !traits.isContext))
    it(`in plans of ${label}`, () => forAll(drafts(6).map(writers[kind]), 12));

  it("when a comment hides a key and leaves the item's text as it was", () => {
    const text = list(scoped("a"), "- Do b", "  <!--", "  - scope: b/", scoped("c"), scoped("d"));
    const closed = { file: 0, at: text.indexOf("- Do c"), typed: "-->" };
    assertKeptEqualsFresh({ "tasks.md": text }, [closed, { ...closed, typed: "", deleted: 3 }]);
  });

  it("when the list's directive or its fence changes what an item means", () => {
    const text = list("- [x] Do a", "  - scope: [a/*.ts, b/*.ts]", scoped("b"));
    const atMarker = { file: 0, at: 0, atLineEnd: true };
    assertKeptEqualsFresh({ "tasks.md": text }, [
      { ...atMarker, typed: " skip_done: true" },
      { ...atMarker, typed: "\n```" },
    ]);
  });

  it("when a fix needs both the kept task and its syntax", () => {
    const text = list(scoped("a", "scope: lib/_.ts"), scoped("b"));
    assertKeptEqualsFresh({ "tasks.md": text }, [{ file: 0, at: 1, typed: "x", atLineEnd: true }]);
  });

  it("when a file appears that an entry may mean", () => {
    const text = list("- Do a", "  - scope: src/parser", scoped("b"));
    assertKeptEqualsFresh({ "tasks.md": text }, [
      { options: { files: ["src/parser.ts"] } },
      { options: { files: [] } },
    ]);
  });
});

describe("what an analysis keeps", () => {
  const tasks = ["a", "b", "c", "d"].map((id) => scoped(id));
  const analyses = (...texts) => {
    const kept = new KeptWork();
    return texts.map((text) => analysisOfFiles({ "tasks.md": text }, { kept }).plans[0].list.tasks);
  };
  const areKept = (before, after) =>
    after.slice(0, -1).map(({ identity }) => before.some((each) => each.identity === identity));

  it("reads only the item that was edited, though it moves the later ones", () => {
    const [before, after] = analyses(list(...tasks), list(...tasks).replace("Do b", "Do better"));
    assert.deepEqual(areKept(before, after), [true, false, true]);
  });

  it("lets go of an item that the document no longer has", () => {
    const [before, , after] = analyses(list(...tasks), list(...tasks.slice(1)), list(...tasks));
    assert.deepEqual(areKept(before, after), [false, true, true]);
  });
});
