import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { executable, orchplan } from "../support/cli";
import { tasksOf, writers } from "../support/largePlans";
import { startServer } from "../support/lsp";
import { folderWith } from "../support/scratch";

const smallHeap = { NODE_OPTIONS: "--max-old-space-size=256" };
const TOO_MANY_TASKS = /Past the limit of 20,000 tasks in one document, so nothing is planned/;
const TOO_MANY_LINES = /Past the limit of 500,000 lines in one document, so nothing is planned/;

/** As many tasks as the limits on characters and lines let through. */
const CROWDED = {
  list: 120_000,
  "spec-kit": 300_000,
  kiro: 300_000,
  openspec: 300_000,
  headings: 150_000,
  steps: 300_000,
  slices: 70_000,
  cursor: 140_000,
  beads: 150_000,
  "task-master": 150_000,
  ralph: 150_000,
};

const crowded = (kind) => writers[kind].filesOf(tasksOf(CROWDED[kind]));
const LIST_OF_8_MB = `Use $select:\n${"- a\n".repeat(2_000_000)}`;

describe("a plan past a limit, under a heap of 256 MB", () => {
  const refusals = { "tasks.md": TOO_MANY_LINES, [writers["task-master"].path]: TOO_MANY_TASKS };
  let cwd;
  before(() => (cwd = folderWith({ "tasks.md": LIST_OF_8_MB, ...crowded("task-master") })));

  it("is refused by the command line", () => {
    for (const [path, refusal] of Object.entries(refusals)) {
      const { status, stderr } = orchplan(["plan", path], { cwd, env: smallHeap });
      assert.match(stderr, refusal);
      assert.equal(status, 2);
    }
  });

  it("is refused by import as a checklist", () => {
    const input = "- [ ] Edit a.ts\n".repeat(450_000);
    assert.match(orchplan(["import", "-"], { cwd, input, env: smallHeap }).stderr, TOO_MANY_TASKS);
  });

  it("is refused by the MCP server", async () => {
    const client = new Client({ name: "test", version: "0" });
    const server = { command: process.execPath, args: [executable, "mcp"], cwd, env: smallHeap };
    await client.connect(new StdioClientTransport(server));
    try {
      for (const [path, refusal] of Object.entries(refusals)) {
        const { content } = await client.callTool({ name: "plan", arguments: { file: path } });
        assert.match(content[0].text, refusal);
      }
    } finally {
      await client.close();
    }
  });

  describe("in the language server", () => {
    let server;
    before(async () => (server = await startServer({}, { env: { ...process.env, ...smallHeap } })));
    after(() => server.stop());

    async function assertRefused(path, text, refusal) {
      const uri = `file:///project/${path}`;
      const diagnostics = await server.write(uri, text, path.endsWith(".md") ? "markdown" : "json");
      assert.equal(diagnostics.length, 1);
      assert.match(diagnostics[0].message, refusal);
      const start = { line: 1, character: 0 };
      const place = { textDocument: { uri }, position: start, range: { start, end: start } };
      await server.request("textDocument/completion", place);
      await server.request("textDocument/codeAction", { ...place, context: { diagnostics } });
      await server.close(uri);
    }

    it("is refused for its lines", () => assertRefused("tasks.md", LIST_OF_8_MB, TOO_MANY_LINES));

    it("is refused for the entries of its lists", () =>
      assertRefused("tasks.md", `Use $select:\n- a\n  - depends_on: ${"b,".repeat(4_000_000)}`, /600,000 commas/));

    it("is refused for one dense piece of YAML", () => {
      const text = `---\ntodos: [${"[a],".repeat(500_000)}]\n---\n`;
      return assertRefused(writers.cursor.path, text, /100,000 characters in one piece of YAML/);
    });

    for (const kind of Object.keys(CROWDED)) {
      const { path } = writers[kind];
      it(`is refused for its tasks in ${kind}`, () => assertRefused(path, crowded(kind)[path], TOO_MANY_TASKS));
    }
  });
});
