import assert from "node:assert/strict";
import { list, scoped, task, team } from "../support/engine";
import { emptyFiles, uriOf, useEditor } from "./editor";

describe("hover", () => {
  const editor = useEditor({
    files: {
      ".gitignore": "*.gen.ts",
      ...emptyFiles("src/a.ts", "src/a.gen.ts", "src/B/b.ts", "src/B/b.css", "README.md"),
    },
  });
  const hover = async (text, uri) => (await (await editor.open(text, uri)).ask("hover"))?.contents.value.split("\n\n");

  it("explains a key, a role, a directive and the marker", async () => {
    assert.match((await hover(list(task("a", "**Depends ‸on:** []"))))[0], /^`depends_on`: The ids of the tasks/);
    assert.match((await hover(list(task("a", "role: con‸tract"))))[0], /^`contract`: Settles/);
    assert.match((await hover("Use $select c‸ap: 2\n- A"))[0], /^`cap`: The most tasks/);
    assert.match((await hover("Use $sel‸ect:\n- A"))[0], /^`\$select`: Makes/);
  });

  it("gives an id's title, wave, and what it waits for and unlocks", async () => {
    assert.deepEqual(await hover(list(scoped("a"), scoped("b", "depends_on: a"), scoped("c", "depends_on: ‸b"))), [
      "`b` Do b",
      'Wave 2. It depends on "a", which is in wave 1.',
      "Waits for `a`",
      "Unlocks `c`",
    ]);
  });

  it("gives what a scope locks, matches and conflicts with", async () => {
    const others = [
      task("b", "scope: src/B/b.css"),
      task("c", "scope: docs"),
      team("t", [task("d", "scope: src")]),
      task("e"),
    ];
    assert.deepEqual(await hover(list(task("a", "scope: [`src/B/‸*.ts`]"), ...others)), [
      "Locks every path that starts with `src/B/`.",
      "Matches 1 file.",
      "Conflicts with `b`, `t`, `e`",
    ]);
  });

  for (const [entry, count] of [
    ["src", "Matches 3 files."],
    ["/src/**/*.{ts,tsx}", "Matches 2 files."],
    ["src/*", "Matches 1 file."],
    ["README.md", "Matches 1 file."],
    [".", "Matches 5 files."],
    ["new/**", "Matches no file yet, or only ignored ones."],
    ["*a*a*a*a*a*a*a*a*b", "Its files are not all counted."],
    ["db:users", "Conflicts with no other task."],
  ])
    it(`counts ${entry}`, async () => assert.equal((await hover(list(task("a", `scope: [\`‸${entry}\`]`))))[1], count));

  it("shows people's text as text", async () => {
    const [line] = await hover(list("- ![x](http://a.test) <b>$(zap) www.a.test \u001b\n  - id: a`‸b"));
    assert.equal(line, "`` a`b `` !\\[x\\](http\\://a.test) \\<b\\>\\$(zap) www\\.a.test \\\\u001b");
  });

  it("serves another tool's file", async () => {
    const text = "# Tasks: X\n\n- [ ] T001 Write a.ts\n- [ ] T002 Write b.ts (depends on T0‸01)\n";
    assert.equal((await hover(text, uriOf(editor.root, "specs/001-x/tasks.md")))[0], "`t001` Write a.ts");
  });

  it("is silent on titles and prose", async () => {
    assert.equal(await hover(list("- The sc‸ope")), undefined);
    assert.equal(await hover(`${list(task("a"))}\n‸a`), undefined);
  });
});
