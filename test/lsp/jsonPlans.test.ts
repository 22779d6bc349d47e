import assert from "node:assert/strict";
import { bead, BEADS_PATH, TASK_MASTER_PATH, taskMasterFile, taskMasterTag } from "../support/planFixtures";
import { useEditor } from "./editor";

describe("plans in JSON", () => {
  const editor = useEditor();
  const underlined = ({ diagnostics, textOf }) => diagnostics.map(({ code, range }) => `${code} ${textOf(range)}`);

  it("are checked as they are typed: Task Master", async () => {
    const open = (text) => editor.open(text, editor.uriOf(TASK_MASTER_PATH));
    const text = taskMasterFile(taskMasterTag(["pending"], ["pending", 7]));
    assert.deepEqual(underlined(await open(text)), ["unknown_deps 7"]);
    assert.deepEqual((await open(text.replace("7", "1,,"))).codes, ["invalid_syntax"]);
    const mended = await open(text.replace("7", "‸1"));
    assert.deepEqual(mended.codes, []);
    assert.equal(mended.textOf((await mended.ask("definition"))[0].targetSelectionRange), "1");
  });

  it("are checked as they are typed: beads", async () => {
    const open = (text) => editor.open(text, editor.uriOf(BEADS_PATH));
    assert.deepEqual((await open(bead("bd-1") + bead("bd-2", "bd-9"))).codes, ["unknown_deps"]);
    assert.deepEqual((await open(bead("bd-1") + bead("bd-2", "bd-1"))).codes, []);
  });

  it("are offered nothing that only markdown could hold", async () => {
    const document = await editor.open(`${bead("bd-1")}‸`, editor.uriOf(BEADS_PATH));
    assert.equal(await document.ask("completion"), null);
    assert.equal(await document.ask("codeAction", { context: { diagnostics: [] } }), null);
  });

  it("leave other JSON alone, for an editor that sends it all", async () => {
    for (const text of ['{ "tasks": [{ "label": "build", "dependsOn": ["x"] }] }', '{ "tasks": [ ,']) {
      const document = await editor.open(text, editor.uriOf(".vscode/tasks.json"));
      assert.deepEqual([document.codes, await document.ask("codeLens")], [[], null]);
    }
  });
});
