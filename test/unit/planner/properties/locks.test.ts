import fc from "fast-check";
import assert from "node:assert/strict";
import { seeded } from "../../../support/randomLists";
import { planOfFiles } from "../../../support/randomPlans";

const json = JSON.stringify;
const oneOf = (text) => fc.constantFrom(...text.split("¦"));
const inFiles = (pathOf, textOf) => (texts) =>
  Object.fromEntries(texts.map((text, index) => [pathOf(index + 1), textOf(text, index + 1)]));
const inFile =
  (path, textOf, wrap = (rows) => rows.join("\n")) =>
  (texts) => ({
    [path]: wrap(texts.map((text, index) => textOf(text, index + 1))),
  });

/** Each gives the files of a plan of tasks that nothing orders, from their written scopes. */
const withScopes = {
  list: inFile(
    "tasks.md",
    (scope) => `- Part\n  - scope: ${scope}`,
    (rows) => ["Use $select:", ...rows].join("\n"),
  ),
  slices: inFile("SLICES.md", (scope, n) => `## A (s${n})\n~~~yaml\nid: s${n}\ntitle: A\nscope: [${json(scope)}]\n~~~`),
  gsd: inFiles(
    (n) => `.planning/phases/01-shop/01-0${n}-PLAN.md`,
    (scope) => `---\nfiles_modified:\n  - ${scope}\n---\n`,
  ),
  "backlog-md": inFiles(
    (n) => `backlog/tasks/task-${n} - Part.md`,
    (scope, n) => `---\nid: task-${n}\nstatus: To Do\nmodified_files: [${json(scope)}]\n---\n`,
  ),
  headings: inFile(
    "docs/plans/shop.md",
    (scope, n) => `### Task ${n}: Part\n**Files:**\n- Modify: ${scope}\n\n**Depends on:** none\n`,
  ),
};

/** The same, from a sentence for each task. */
const withProse = {
  "spec-kit": inFile("specs/001-shop/tasks.md", (words, n) => `- [ ] T00${n} [P] ${words}`),
  kiro: inFile(".kiro/specs/shop/tasks.md", (words, n) => `- [ ] ${n}. (P) ${words}`),
  openspec: inFile("openspec/changes/shop/tasks.md", (words, n) => `- [ ] 1.${n} ${words}`),
  "task-master": inFile(
    ".taskmaster/tasks/tasks.json",
    (title, id) => ({ id, title, status: "pending" }),
    (tasks) => json({ tasks }),
  ),
  beads: inFile(".beads/issues.jsonl", (title, n) => json({ id: `s-${n}`, title, status: "open" })),
  "backlog-md": inFiles(
    (n) => `backlog/tasks/task-${n} - Part.md`,
    (words, n) => `---\nid: task-${n}\ntitle: ${json(words)}\nstatus: To Do\n---\n`,
  ),
};

const FILE = "src/shop/a.ts";
const spellings = [
  ...[
    FILE,
    `./${FILE}`,
    `/${FILE}`,
    "src\\shop\\a.ts",
    "SRC/Shop/A.ts",
    "src//shop/a.ts",
    "src/shop/a.{ts,js}",
    "a.ts",
  ],
  ...["$ROOT", "${workspaceFolder}", "<root>", "~/repo", "/home/someone/repo", "repo"].map((root) => `${root}/${FILE}`),
  ...["C:\\repo\\src\\shop\\a.ts", "@/shop/a.ts", "src/shop/a.js/ts"],
];
const dressed = (paths) =>
  fc
    .tuple(oneOf("_¦`_`¦**_**¦[x](_)¦_:9-12¦`_#L3`¦_::parse¦_ (new)¦_ - the parser"), paths)
    .map(([dress, path]) => dress.replace("_", () => path));

function assertApart(kind, write, first, second) {
  const { list, top } = planOfFiles(write([first, second]), { files: [FILE], parallel: true });
  assert.deepEqual([list.kind, top.waves.length], [kind, 2], first);
}
const waveCount = (files) => planOfFiles(files, { parallel: true }).top.waves.length;

for (const [kind, write] of Object.entries(withScopes))
  it(`a written scope of ${kind} locks the file that it means, however that is written`, () => {
    assert.equal(waveCount(write(["src/shop/b.ts", FILE])), 1);
    assertApart(kind, write, "lib/b.ts and TBD", FILE);
    const meant = fc.constantFrom(...spellings, "src/shop/(a|b).ts", "src/shop/...");
    const places = oneOf("_¦lib/b.ts and _¦_; lib/b.ts¦lib/b.ts -> _¦the rest of _¦lib/b.ts _");
    const property = fc.property(dressed(meant), places, (path, place) =>
      assertApart(
        kind,
        write,
        place.replace("_", () => path),
        FILE,
      ),
    );
    fc.assert(property, seeded(60));
  });

for (const [kind, write] of Object.entries(withProse))
  describe(`in the text of a task of ${kind}`, () => {
    it("a path keeps its lock unless it is clearly just read", () => {
      const sentences = oneOf(
        "Add lib/b.ts and edit _¦Add the total in _¦Create lib/b.ts; call it from _¦Create lib/b.ts, then tidy _¦" +
          "Add lib/b.ts and the matching patterns in _¦Add lib/b.ts, with a hook in _¦Review _ and fix lib/b.ts",
      );
      const property = fc.property(dressed(fc.constantFrom(...spellings, "shop/a.ts")), sentences, (path, sentence) =>
        assertApart(
          kind,
          write,
          sentence.replace("_", () => path),
          `Extend ${FILE}`,
        ),
      );
      fc.assert(property, seeded(60));
    });

    it("a path that is just read is no lock: its writer goes first, or gets a note where the file states the order", () => {
      const plan = planOfFiles(write([`Add ${FILE}`, `Add lib/b.ts, as in ${FILE}`]), { parallel: true });
      assert.deepEqual(
        [plan.top.waves.length, plan.findings.filter(({ code }) => code === "unordered_read").length],
        plan.list.orderIsAssumed ? [2, 0] : [1, 1],
      );
    });
  });
