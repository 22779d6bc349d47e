import assert from "node:assert/strict";
import { list, task, team } from "../support/engine";
import { useEditor } from "./editor";

describe("rename", () => {
  const editor = useEditor();
  async function renamed(text, newName) {
    const document = await editor.open(text);
    return document.edited(await document.ask("rename", { newName }));
  }

  for (const [name, before, after] of [
    [
      "an id and its references, each in its own style",
      list(task("A"), task("b", 'depends_on: ["‸a"]', "related_to: #a")),
      list("- Do A\n  - id: new", task("b", 'depends_on: ["new"]', "related_to: new")),
    ],
    [
      "a default id, from a numeric alias",
      list("- One", task("b", "depends_on: [‸1]"), task("c", "depends_on: t-1")),
      list("- One\n  - id: new", task("b", "depends_on: [new]"), task("c", "depends_on: new")),
    ],
    ["a default id, from the title", list("- O‸ne"), list("- One\n  - id: new")],
    [
      "the default ids of subtasks along with their orchestrator",
      list(team("t", ["- X"]).replace("id: t", "id: ‸t"), task("b", "depends_on: t.1")),
      list(team("t", ["- X"]).replace("id: t", "id: new"), task("b", "depends_on: new.1")),
    ],
    [
      "in one list only",
      `${list("- id: ‸a")}\n${list("- id: a", task("b", "depends_on: a"))}`,
      `${list("- id: new")}\n${list("- id: a", task("b", "depends_on: a"))}`,
    ],
    ["one holder of a duplicate", list("- id: a", "- id: ‸a"), list("- id: a", "- id: new")],
  ])
    it(`renames ${name}`, async () => assert.equal(await renamed(before, "new"), after));

  for (const [text, newName, reason] of [
    [list("- id: ‸a", task("b")), "B", /"Do b" already has the id "b"/],
    [list("- id: ‸a", "- Two"), "t-2", /"Two" already has the id "t-2"/],
    [list(team("t", ["- X"]).replace("id: t", "id: ‸t"), task("u.1")), "u", /already has the id "u.1"/],
    [list("- id: a", "- id: a", task("b", "depends_on: ‸a")), "c", /Several tasks/],
    ...["", "a, b", "none", "[x]"].map((name) => [list("- id: ‸a"), name, /cannot be an id/]),
  ])
    it(`refuses "${newName}" with ${reason}`, () => assert.rejects(renamed(text, newName), reason));

  it("starts from the id that an alias stands for", async () => {
    const document = await editor.open(list("- One", task("b", "depends_on: [‸1]")));
    const { range, placeholder } = await document.ask("prepareRename");
    assert.deepEqual([document.textOf(range), placeholder], ["1", "t-1"]);
  });

  it("leaves headings and links to markdown", async () => {
    for (const text of [`# He‸ading\n\n${list(task("a"))}`, list("- Read [this](‸a.md)")])
      assert.equal(await (await editor.open(text)).ask("prepareRename"), null);
  });
});
