import fc from "fast-check";
import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { needingGit } from "../../support/git";
import { item, lines, listOf, shopWith } from "../../support/runs";

const FILES = ["lib/a.txt", "lib/b.txt", "doc/c.txt"];
const rowsOf = (file) => Array.from({ length: 12 }, (_, index) => `${file} ${index}`);

const file = fc.constantFrom(...FILES);
const newPath = fc.constantFrom("lib/new.txt", "doc/new.txt", "new", "new/inner.txt");
const edit = fc.oneof(
  { weight: 3, arbitrary: fc.record({ kind: fc.constant("line"), path: file, line: fc.constantFrom(0, 1, 6, 11) }) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant("add"), path: newPath }) },
  fc.record({ kind: fc.constant("delete"), path: file }),
  fc.record({
    kind: fc.constant("move"),
    path: fc.constantFrom(...FILES, "lib", "doc"),
    to: fc.constantFrom("moved", "other"),
  }),
);
const work = fc.array(fc.tuple(edit, fc.constantFrom("left", "staged", "committed")), { minLength: 1, maxLength: 2 });

function apply(tree, name, { kind, path, line, to }) {
  const full = join(tree.path, path);
  const parent = dirname(full);
  if (kind === "add") {
    if (!existsSync(full) && (!existsSync(parent) || statSync(parent).isDirectory()))
      tree.write({ [path]: `${name}\n` });
  } else if (!existsSync(full)) return;
  else if (kind === "line") tree.write({ [path]: tree.read(path).split("\n").with(line, name).join("\n") });
  else if (kind === "delete") rmSync(full);
  else if (!existsSync(join(tree.path, to))) renameSync(full, join(tree.path, to));
}

/** Whether a real merge, in a real worktree, stops. */
function stops(tree, other) {
  const before = tree.tip();
  try {
    tree.git("merge", "--no-edit", other.tip());
    return false;
  } catch {
    return true;
  } finally {
    tree.git("reset", "--hard", before);
  }
}

needingGit.describe("the conflicts of a run", () => {
  it("are exactly the merges that git stops at, whether the work is committed or not", () => {
    const ids = ["a", "b", "c"];
    const shop = shopWith({
      "tasks.md": listOf(...ids.map((id) => item(id))),
      ...Object.fromEntries(FILES.map((path) => [path, lines(rowsOf(path))])),
    });
    const start = shop.tip();
    const trees = { ...shop.start(), base: shop };
    const seen = new Set();

    const property = fc.property(fc.record({ a: work, b: work, c: work, base: work }), (edits) => {
      for (const [name, tree] of Object.entries(trees)) {
        tree.git("reset", "--hard", start);
        for (const [each, fate] of edits[name]) {
          apply(tree, name, each);
          if (fate === "staged") tree.git("add", "--all");
          if (fate === "committed" || name === "base") tree.commit();
        }
      }
      const { conflicts, tasks } = shop.status();
      const predicted = conflicts.map((conflict) => [...conflict.tasks, "base"].slice(0, 2).join("+"));
      for (const id of ids) trees[id].commit();
      // A task is done, and so out of the picture, if the base happens to have made the same edits.
      const names = [...tasks.flatMap(({ id, state }) => (state === "done" ? [] : id)), "base"];
      const pairs = names.flatMap((ours, index) => names.slice(index + 1).map((theirs) => [ours, theirs]));
      const real = pairs.filter(([ours, theirs]) => stops(trees[ours], trees[theirs])).map((pair) => pair.join("+"));
      assert.deepEqual(predicted.sort(), real.sort());
      seen.add(real.length);
    });
    fc.assert(property, { seed: 12, numRuns: 20 });
    assert.ok(seen.size > 2);
  });
});
