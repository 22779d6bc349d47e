import assert from "node:assert/strict";
import { list, orchPlanOf, planOf, scoped, task, team, wavesOf } from "../../../support/engine";

describe("locks", () => {
  const conflicting = [
    ["lib", "lib/a.ts"],
    ["lib/a*", "lib/ab/c"],
    ["lib/**/*.ts", "lib/**/*.md"],
    ["{lib,app}/x", "app"],
    ["v{1..3}/x", "v2/x"],
    ["LIB/É", "lib/e\u0301"],
    ["/lib/a", "./lib/a/"],
    ["app/[id]/page.tsx", "app/about.tsx"],
    ["lib/+(a|b).ts", "lib/c.ts"],
    ["!(lib)/x", "app"],
    ["lib/..", "app"],
    ["/", "app"],
    ["{,lib}", "app"],
    ["!lib", "app"],
  ];
  const disjoint = [
    ["lib", "library"],
    ["lib/a.ts", "lib/a.tsx"],
    ["{lib,app}/x", "app/y"],
    ["app/(shop)/page.tsx", "app/(blog)/page.tsx"],
    ["../sibling/a", "lib"],
    ["db:a", "db:ab"],
    ["lib`, `!app", "app"],
  ];
  const waveCount = (a, b) => planOf(list(task("a", `scope: \`${a}\``), task("b", `scope: \`${b}\``))).top.waves.length;
  for (const [a, b] of conflicting)
    it(`keeps ${a} and ${b} apart`, () => assert.deepEqual([waveCount(a, b), waveCount(b, a)], [2, 2]));
  for (const [a, b] of disjoint) it(`lets ${a} and ${b} share a wave`, () => assert.equal(waveCount(a, b), 1));

  it("takes an empty string for the broadest scope", () =>
    assert.equal(wavesOf(list(task("a", 'scope: [""]'), scoped("b"))), "b | a"));

  it("makes an orchestrator run alone if a subtask has no scope", () => {
    assert.equal(wavesOf(list(team("t", [task("x")], "scope: t"), scoped("b"))), "b | t");
  });

  it("lets unscoped tasks share a wave on request, but not with a broad one", () => {
    assert.equal(wavesOf(list(task("a"), task("b"), task("c", "scope: .")), { assumeDisjoint: true }), "a b | c");
  });
});

describe("inferred scope", () => {
  const files = ["src/a.ts", "docs/guide.md", "Makefile", "README.md"];
  const cases = {
    "Split src/a.ts:12, then (README.md).": ["src/a.ts", "README.md"],
    "Move `docs` and the Makefile": ["docs", "Makefile"],
    "Fix **src/a.ts** and [the guide](./docs/guide.md)": ["src/a.ts", "docs/guide.md"],
    "Port lib/**/*.js and test/**": ["lib/**/*.js", "test/**"],
    "Write the docs in src/new.ts": [],
    "**Fix input/output** and/or *this*, is it 2*3/4?": [],
    "Rename `get_*` and serve `/api/*` from https://x.test/*": [],
  };
  for (const [title, scope] of Object.entries(cases)) {
    it(`finds ${scope.join(" and ") || "nothing"} in "${title}"`, () =>
      assert.deepEqual(orchPlanOf(list(`- ${title}`), { files }).tasks[0].scope, scope));
  }

  it("gives an orchestrator its subtasks' scopes only when all have one", () => {
    const scopeOf = (...subtasks) => orchPlanOf(list(team("t", subtasks))).tasks[0].scope;
    assert.deepEqual([scopeOf(scoped("x"), scoped("y")), scopeOf(scoped("x"), task("y"))], [["x", "y"], []]);
  });
});
