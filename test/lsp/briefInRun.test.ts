import assert from "node:assert/strict";
import { join } from "node:path";
import { gitEnv, needingGit } from "../support/git";
import { richClient, startServer } from "../support/lsp";
import { TASK_MASTER_PATH } from "../support/planFixtures";
import { lines, shopWith } from "../support/runs";
import { uriOf } from "./editor";

needingGit.describe("the editor's brief", () => {
  let server;
  afterEach(() => server.stop());

  async function editorIn(shop) {
    const params = { capabilities: richClient, workspaceFolders: [{ uri: uriOf(shop.path), name: "shop" }] };
    server = await startServer(params, { env: { ...process.env, ...gitEnv } });
    return async (path, id, more = {}) => {
      const request = { uri: uriOf(join(shop.path, path)), text: shop.read(path), path, id, list: 0, isTrusted: true };
      const { result, refusal } = await server.request("orchplan/handoff/brief", { ...request, ...more });
      return result ?? assert.fail(refusal);
    };
  }

  it("is that of the command line, before a run and in one", async () => {
    const shop = shopWith();
    const briefOf = await editorIn(shop);
    assert.equal(await briefOf("tasks.md", "csv"), shop.run("brief", "tasks.md", "csv").stdout);
    const { csv } = shop.start("csv", "--check", "npm test");
    const inRun = await briefOf("tasks.md", "csv");
    assert.equal(inRun, shop.run("brief", "tasks.md", "csv").stdout);
    assert.ok(inRun.includes(csv.path) && inRun.includes("npm test"), inRun);
    // git can run what a repository's own settings name.
    assert.doesNotMatch(await briefOf("tasks.md", "csv", { isTrusted: false }), /npm test/);
  });

  it("knows the run of a folder from one of its files", async () => {
    const path = ".planning/phases/01-cart/01-01-PLAN.md";
    const shop = shopWith({ [path]: lines("---", "files_modified: [a.py]", "---", "<objective>Cart</objective>") });
    shop.run("start", ".planning/phases/01-cart");
    const brief = await (await editorIn(shop))(path, "01-01");
    assert.match(brief, /Work in `/);
    assert.equal(brief, shop.run("brief", "01-01").stdout);
  });

  it("keeps the tags of Task Master apart, when one of them is being run", async () => {
    const tag = (title) => ({ tasks: [{ id: 1, title, status: "pending" }] });
    const shop = shopWith({
      [TASK_MASTER_PATH]: JSON.stringify({ master: tag("Old work"), feature: tag("New work") }),
      ".taskmaster/state.json": '{"currentTag": "feature"}',
    });
    shop.run("start", TASK_MASTER_PATH);
    const briefOf = await editorIn(shop);
    const current = await briefOf(TASK_MASTER_PATH, "1", { list: 1 });
    assert.match(current, /^# Task `1`: New work\n[^]*Work in `/);
    assert.equal(current, shop.run("brief", TASK_MASTER_PATH, "1").stdout);
    assert.match(
      await briefOf(TASK_MASTER_PATH, "1"),
      /^# Task `1`: Old work\n[^]*orchplan verify --root \. --list 1 /,
    );
  });
});
