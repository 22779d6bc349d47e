import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { executable } from "../support/cli";
import { gitEnv, needingGit } from "../support/git";
import { item, listOf, needingShell, shopWith, WORK } from "../support/runs";

const CLIENTS = {
  "the current client": { Client, Transport: StdioClientTransport, asking: "elicitation/create" },
  "the current client on the newest protocol": {
    Client,
    Transport: StdioClientTransport,
    asking: "elicitation/create",
    options: { versionNegotiation: { mode: { pin: "2026-07-28" } } },
  },
  "the older client": { Client: OlderClient, Transport: OlderTransport, asking: ElicitRequestSchema },
};

const WORKFLOW = ".github/workflows/ci.yml";

needingGit.describe("a run over MCP", () => {
  const connected = [];
  afterEach(() => Promise.all(connected.splice(0).map((client) => client.close())));

  /** With `answers`, the client has a user, who gives them in turn. */
  async function connect(shop, { name = "the current client", answers = undefined, env = {} } = {}) {
    const { Client, Transport, asking, options } = CLIENTS[name];
    const capabilities = answers ? { elicitation: { form: {} } } : {};
    const client = new Client({ name: "test", version: "0" }, { ...options, capabilities });
    const asked = [];
    if (answers)
      client.setRequestHandler(asking, ({ params }) => {
        asked.push(params.message);
        return { action: "accept", content: { agrees: answers.shift() } };
      });
    connected.push(client);
    const server = { command: process.execPath, args: [executable, "mcp"], cwd: shop.path, env: { ...gitEnv, ...env } };
    await client.connect(new Transport(server));
    // From here on the client holds each result to its tool's output schema.
    await client.listTools();
    const expecting =
      (isError) =>
      async (tool, input = {}) => {
        const result = await client.callTool({ name: tool, arguments: { file: "tasks.md", ...input } });
        assert.equal(result.isError ?? false, isError, result.content[0].text);
        return isError ? result.content[0].text : result.structuredContent;
      };
    return { call: expecting(false), refusal: expecting(true), asked };
  }

  for (const name of Object.keys(CLIENTS)) {
    it(`goes from start to finish with ${name}, under the check that the user gave`, async () => {
      const shop = shopWith();
      const { csv } = shop.start("csv", "--check", "git grep --quiet right -- src");
      const { call } = await connect(shop, { name });
      assert.equal((await call("plan")).waves.length, 2);
      shop.git("worktree", "add", "--detach", "../own");
      const own = join(shop.path, "../own");
      assert.deepEqual((await call("start", { ids: ["pdf"], worktree: own })).started, [
        { id: "pdf", branch: null, worktree: own },
      ]);
      assert.match((await call("brief", { id: "csv" })).brief, /`pdf` \(Write pdf\)/);
      csv.write({ "src/csv/a.ts": "wrong\n" });
      assert.equal((await call("finish", { id: "csv" })).failure.kind, "check");
      csv.write({ "src/csv/a.ts": "right\n" });
      assert.equal((await call("verify", { id: "csv" })).allowed.length, 1);
      const { landed, checked } = await call("finish", { id: "csv" });
      assert.deepEqual([landed, checked, existsSync(join(shop.path, "src/csv/a.ts"))], [true, true, true]);
      assert.equal((await call("next")).ready[0].id, "guide");
      assert.equal((await call("mark", { id: "guide", state: "held" })).progress.held, 1);
      assert.deepEqual(await call("status"), shop.status());
    });

    it(`grants a protected file only if the user of ${name} agrees`, async () => {
      const shop = shopWith();
      shop.start("csv");
      const { call, refusal, asked } = await connect(shop, { name, answers: [false, true] });
      const input = { id: "csv", paths: [WORKFLOW] };
      assert.match(await refusal("allow", input), /did not agree/);
      assert.equal((await call("allow", input)).tasks[0].claims[0].path, WORKFLOW);
      assert.equal(asked.filter((question) => question.includes(WORKFLOW)).length, 2);
    });
  }

  it("takes a question from a last message, and gives the reply to the worker", async () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "src/csv/a.ts": "half\n" });
    const { call } = await connect(shop);
    const { landed } = await call("finish", { id: "csv", lastMessage: "Commas or tabs?\nOutcome: blocked" });
    const [{ phase, question }] = (await call("status")).tasks;
    assert.deepEqual([landed, phase, question.text], [false, "asking", "Commas or tabs?"]);
    assert.equal((await call("reply", { id: "csv", text: "Tabs." })).tasks[0].phase, "working");
    assert.match((await call("brief", { id: "csv" })).brief, /> Commas or tabs\?[^]*> Tabs\./);
    assert.equal((await call("finish", { id: "csv", lastMessage: "Outcome: done" })).landed, true);
  });

  it("lands what a last message claims, and hands its report and notes on", async () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    csv.write({ "src/csv/a.ts": "a\n", "notes.txt": "Ours.\n" });
    const { call } = await connect(shop);
    const needs = `Needs: ${join(csv.path, "notes.txt")} - it lists the formats`;
    const lastMessage = `I wrote the writer.\n${needs}\nNote: tabs\nOutcome: done`;
    assert.deepEqual((await call("finish", { id: "csv", lastMessage })).changed, ["notes.txt", "src/csv/a.ts"]);
    assert.match((await call("brief", { id: "guide" })).brief, /> I wrote the writer\.[^]*> - tabs/);

    assert.equal((await call("finish", { id: "pdf" })).failure.kind, "empty");
    assert.equal((await call("finish", { id: "pdf", lastMessage: "It is there.\nOutcome: unchanged" })).landed, true);
    assert.ok(!existsSync(pdf.path));
  });

  it("grants an ordinary file at once, and no protected one where nobody can be asked", async () => {
    const shop = shopWith();
    shop.start("csv").csv.write({ "notes.txt": "Ours.\n", [WORKFLOW]: "on: push\n" });
    const [alone, driven] = [
      await connect(shop),
      await connect(shop, { answers: [true], env: { ORCHPLAN_TASK: "csv" } }),
    ];
    for (const path of [WORKFLOW, "src/../.github/workflows/", ".github\\workflows\\ci.yml", "tasks.md"])
      assert.match(await alone.refusal("allow", { id: "csv", paths: [path] }), /Only a person may grant/);
    assert.match(await driven.refusal("allow", { id: "csv", paths: [WORKFLOW] }), /Only a person may grant/);
    const { strays } = (await alone.call("allow", { id: "csv", paths: ["notes.txt"] })).tasks[0];
    assert.deepEqual(strays, [WORKFLOW]);
    const lastMessage = `Needs: ${WORKFLOW} - it runs the tests\nOutcome: done`;
    assert.equal((await alone.call("finish", { id: "csv", lastMessage })).landed, false);
  });

  needingShell.it("leaves the approval of a review to the user", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    shop.run("run", "tasks.md", "--agent", WORK, "--review");
    assert.match(await (await connect(shop)).refusal("finish", { id: "csv" }), /A person must review/);
    assert.equal((await (await connect(shop, { answers: [true] })).call("finish", { id: "csv" })).landed, true);
  });
});
