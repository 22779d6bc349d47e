import assert from "node:assert/strict";
import fc from "fast-check";
import { analyze } from "../../../../server/src/planner/analysis";
import { filesInMemory } from "../../../../server/src/planner/project/projectFiles";
import { readScopeEntry } from "../../../../server/src/planner/paths/scopeEntry";
import {
  analysisOf,
  fixed,
  list,
  orchPlanOf,
  showWaves,
  task,
  underlined,
  warningsOf,
  wavesOf,
} from "../../../support/engine";

const files = ["src/a.ts", "docs/Read me.md", "db/schema.sql", "LICENSE"];
const beside = (scope, other = "src/a.ts") => list(task("a", `scope: ${scope}`), task("b", `scope: ${other}`));

describe("a written scope entry", () => {
  it("locks the file that it names as an import would, unless it is a folder", () => {
    const waves = (scope, ...more) =>
      analysisOf(beside(scope), { files: [...files, ...more] }).plans[0].top.waves.length;
    assert.deepEqual([waves("src/a"), waves("src/a/"), waves("src/a", "src/a/b.ts"), waves("src/b")], [2, 1, 1, 1]);
  });

  const understood = {
    "src/a.ts": [
      "src/a.ts:10-30",
      "src/a.ts#L12-L40",
      "src/a.ts::parse",
      "src/a.ts:parse()",
      "src/a.ts(new)",
      "src/a.ts（新增）",
      "src/a.ts.",
      "@src/a.ts",
      "**src/a.ts**",
      "<src/a.ts>",
      "src/a.ts - the parser",
      "src/a.ts: the read/write half",
      "src/a.ts lines 10-30",
      "new file src/a.ts",
      "Modify: `src/a.ts:1-9` (the `parse` function)",
      "[parser](../src/a.ts)",
      "[a.ts](src/a.ts#L3)",
      "[src/a.ts](https://example.com/blob/main/src/a.ts)",
      "src/a.ts\u200B",
    ],
    "src/b.ts src/a.ts": [
      "src/b.ts and src/a.ts",
      "src/b.ts; src/a.ts",
      "src/b.ts src/a.ts",
      "src/b.ts + src/a.ts",
      "src/b.ts+src/a.ts",
      "src/b.ts -> src/a.ts",
      "src/b.ts、src/a.ts",
      "src/b.ts和src/a.ts",
      "src/b.ts<br>src/a.ts",
      "src/b.ts (and src/a.ts)",
      "`src/b.ts`, `src/a.ts`",
    ],
    "src/api": ["the src/api/ folder", "everything under src/api"],
    "src/{a,b}.ts": ["src/{a, b}.ts"],
    LICENSE: ["LICENSE:3"],
  };
  const asWritten = [
    "db:users",
    "port:8080",
    "@acme/ui",
    "not/yet/there",
    "app/[...slug]/page.tsx",
    "app/routes/users.$id.tsx",
    "app/(shop)/page.tsx",
    "docs/Read me.md",
    "docs/My Notes/a b.md",
    "src/C#/a.cs",
    "src/*.{ts,tsx}",
    "/etc/hosts",
    "/home/someone/.config/tool.toml",
    "!src/b.ts",
  ];
  for (const entry of asWritten) understood[entry] = [entry];
  understood["my docs/x, y.md"] = ["`my docs/x, y.md`", '"my docs/x, y.md"'];
  for (const [paths, entries] of Object.entries(understood))
    for (const entry of entries)
      it(`reads ${entry} as ${paths}`, () => {
        const reading = readScopeEntry(entry, filesInMemory(files));
        assert.deepEqual([reading.paths.join(" "), reading.unclear], [paths, undefined]);
      });

  const unclear = ["TBD", "all", "???", "src/...", "src/<name>.ts", "src/{name}/x", "$DIR/x", "the parser"];
  for (const entry of [
    ...unclear,
    "src/b.ts and its tests",
    "src/b.ts (and tests)",
    "src/b.ts etc.",
    "~/shop/x.ts",
    "../src/a.ts",
    "src/b.ts…",
  ])
    it(`makes the task of ${entry} run alone, with one warning`, () =>
      assert.deepEqual(
        [wavesOf(beside(entry, "other/"), { files }), warningsOf(beside(entry, "other/"), { files })],
        ["a | b", ["unclear_scope"]],
      ));

  it("takes a placeholder word for the folder of that name, if there is one", () =>
    assert.equal(wavesOf(beside("todo"), { files: ["todo/a.md"] }), "a b"));

  const fixes = [
    ["src/...", "`src/**`"],
    ["src/b.ts and its tests", "src/b.ts"],
    ["/home/someone/shop/src/a.ts", "src/a.ts"],
    ["TBD", "‸"],
  ];
  for (const [from, to] of fixes)
    it(`offers ${to} for ${from}`, () => assert.equal(fixed(beside(from), "unclear_scope", "", { files }), beside(to)));

  it("follows links, and absolute paths into the project", () => {
    const realPath = (path) => path.replace(/^(\/checkout\/src|link)/, "src");
    const waves = (scope) =>
      showWaves(analyze(beside(scope), { files: { ...filesInMemory(files), realPath } }).plans[0].top);
    assert.deepEqual(["/checkout/src/a.ts:3", "link/*.ts", "link/b.ts"].map(waves), ["a | b", "a | b", "a b"]);
  });

  it("locks a new file in the text of a task whose scope is inferred", () =>
    assert.equal(
      wavesOf(list("- Copy db/schema.sql to db/next.sql", "- Do\n  - scope: db/next.sql"), { files }),
      "t-1 | t-2",
    ));

  it("locks the file of that name that another task gives with its folder", () =>
    assert.deepEqual([wavesOf(beside("a.ts")), wavesOf(beside("a.ts"), { files: ["a.ts"] })], ["a | b", "a b"]));

  it("corrects a slip in one path of several, and keeps the rest", () => {
    const text = beside("scr/a.ts:10 and lib/b.ts");
    assert.deepEqual(underlined(text, "scope_typo", { files }), ["scr/a.ts"]);
    assert.equal(fixed(text, "scope_typo", "", { files }), beside("src/a.ts:10 and lib/b.ts"));
  });

  it("reads a block of paths, as YAML writes one", () =>
    assert.deepEqual(orchPlanOf(beside("|\n      src/b.ts\n      src/a.ts")).tasks[0].scope, ["src/b.ts", "src/a.ts"]));

  it("never shares a wave with a file that it names, however that is dressed", () => {
    const dress = fc.constantFrom(
      ...'_ `_` "_" **_** @_ ./_ /_ <_> (_) [x](_) [_](_) _. _:9-12 _#L3 _::f _() _! new:_'.split(" "),
    );
    const filler = fc.constantFrom(
      ..."the new see and lib/b.ts lib docs/ `x` (x) TBD db:x e.g. é 和 12 * ( ) [ '".split(" "),
    );
    const glue = fc.constantFrom(
      " ",
      ", ",
      "; ",
      " and ",
      " - ",
      " & ",
      " | ",
      ": ",
      " / ",
      "、",
      " → ",
      "\n      ",
      "\n    - ",
    );
    const margin = fc.array(fc.tuple(filler, glue), { maxLength: 2 });
    fc.assert(
      fc.property(margin, dress, margin, fc.boolean(), (before, dressed, after, bracketed) => {
        const entry = [...before.flat(), dressed.replaceAll("_", "src/a.ts"), ...after.flat().reverse()].join("");
        const { plans } = analysisOf(beside(bracketed ? `[${entry}]` : entry));
        assert.equal(plans[0].top.waves.length, 2, entry);
      }),
      { seed: 11, numRuns: 200 },
    );
  });
});
