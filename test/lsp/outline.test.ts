import assert from "node:assert/strict";
import { list, scoped, team } from "../support/engine";
import { useEditor } from "./editor";

describe("outline", () => {
  const editor = useEditor();
  const text = `# Export\n\n${list(team("t", [scoped("a")]), "-")}\nProse\n- other\n  - list\n`;

  it("has a symbol for each list and task", async () => {
    const show = ({ name, detail, children }) => [`${name} (${detail})`, ...children.map(show)];
    assert.deepEqual((await (await editor.open(text)).ask("documentSymbol")).map(show), [
      ["Export (2 tasks · 2 waves)", ["t: Do t (wave 1)", ["a: Do a (wave 1 of t)"]], ["t-2 (wave 2)"]],
    ]);
  });

  const folds = async (source) =>
    (await (await editor.open(source)).ask("foldingRange")).map(({ startLine, endLine }) => `${startLine}-${endLine}`);

  it("folds the list, its tasks and their subtasks", async () => {
    assert.deepEqual(await folds(text), ["2-10", "3-9", "6-9", "7-9"]);
  });

  it("leaves the fold of a heading that is a marker to markdown", async () => {
    assert.deepEqual(await folds(`## ${list(scoped("a"))}\nMore\n`), ["1-3"]);
  });
});
