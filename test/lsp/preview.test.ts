import assert from "node:assert/strict";
import { applyEdits } from "../../server/src/base/text/edit";
import { generated, THREE } from "../browser/preview/samples";
import { startServer } from "../support/lsp";

describe("the preview's requests", () => {
  let server;
  before(async () => (server = await startServer()));
  after(() => server.stop());
  const uri = "file:///project/tasks.md";
  const ask = (method: string, params = {}) =>
    server.request(`orchplan/${method}`, { uri, text: THREE, list: 0, ...params });

  it("plans the text that it is sent, whatever the server has of that document", async () => {
    await server.write(uri, "Use $select:\n- Something older\n");
    const { plan } = await ask("preview");
    assert.deepEqual([plan.name, plan.summary.waves], ["tasks.md", 2]);
  });

  it("tries a cap without keeping it", async () => {
    await server.write(uri, THREE);
    assert.equal((await ask("preview", { cap: 1 })).plan.summary.waves, 3);
    assert.match(await ask("preview/text", { format: "yaml", cap: 1 }), /^cap: 1$/m);
    assert.equal((await ask("preview")).plan.summary.waves, 2);
  });

  it("answers a change of dependency with edits", async () => {
    const { edits } = await ask("preview/dependency", { action: "add", task: "csv", dependency: "json" });
    assert.equal(applyEdits(THREE, edits), THREE.replace("[format]", "[format, json]"));
  });

  it("gives up on advice when newer text arrives", async () => {
    const outlook = ask("preview/outlook", { text: generated(400) });
    await ask("preview");
    assert.equal(await outlook, null);
    assert.deepEqual((await ask("preview/outlook")).caps.at(-1), { cap: 2, waves: 2 });
  });
});
