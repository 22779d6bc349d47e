import assert from "node:assert/strict";
import { TASK_MASTER_PATH } from "../support/planFixtures";
import { writeFiles } from "../support/scratch";
import { useEditor } from "./editor";

describe("handing a plan on", () => {
  const editor = useEditor();
  const ask = async (method, params) => (await editor.server.request(`orchplan/handoff/${method}`, params)).result;

  it("lists each tag of Task Master once, and knows the current one", async () => {
    const tag = (title) => ({ tasks: [{ id: 1, title, status: "pending" }] });
    const text = JSON.stringify({ master: tag("Old work"), feature: tag("New work") });
    writeFiles(editor.root, { ".taskmaster/state.json": '{"currentTag": "feature"}', [TASK_MASTER_PATH]: text });
    const document = { uri: editor.uriOf(TASK_MASTER_PATH), text };
    const lists = await ask("lists", document);
    assert.deepEqual(
      lists.map(({ name, isDefault }) => [name, isDefault]),
      [
        ["master", false],
        ["feature", true],
      ],
    );
    assert.match(await ask("brief", { ...document, list: 1, id: "1" }), /New work/);
  });

  it("imports the plan as Parallel orders it", async () => {
    const text = [1, 2].map((id) => `### Task ${id}: Part\n**Files:** \`src/${id}.ts\`\n`).join("");
    const params = { uri: editor.uriOf("docs/plans/a.md"), text, list: 0 };
    assert.match((await ask("import", params)).text, /depends_on/);
    assert.doesNotMatch((await ask("import", { ...params, parallel: true })).text, /depends_on/);
  });
});
