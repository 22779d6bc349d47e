import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import Ajv2020 from "ajv/dist/2020";
import assert from "node:assert/strict";
import { executable, orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, scoped, team } from "../support/engine";
import { gitEnv, needingGit, repositoryWith, workingTree } from "../support/git";
import { assertValidPlan } from "../support/schema";

const TASKS = list(scoped("api"), team("web", [scoped("form")], "depends_on: api"), scoped("docs", "depends_on: apu"));
const AUTOMATION = `version = 1
id = "digest"
kind = "cron"
name = "Digest"
prompt = "Use $no-such-skill to write the digest."
status = "ACTIVE"
rrule = "FREQ=DAILY;BYHOUR=9;BYMINUTE=0"
`;

needingGit.describe("orchplan mcp", () => {
  const client = new Client({ name: "test", version: "0" });
  let tree, env, tools;

  before(async () => {
    tree = repositoryWith({ "tasks.md": TASKS }).write({ "form/a.ts": "" });
    const home = folderWith({ ".codex/automations/digest/automation.toml": AUTOMATION });
    env = { ...gitEnv, HOME: home, USERPROFILE: home, SOURCE_DATE_EPOCH: "0" };
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [executable, "mcp"], cwd: tree.path, env }),
    );
    // From here on the client holds each result to its tool's output schema.
    ({ tools } = await client.listTools());
  });
  after(() => client.close());

  async function call(name, input): Promise<ReturnType<typeof JSON.parse>> {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    assert.ok(!isError, content[0].text);
    assert.deepEqual(JSON.parse(content[0].text), structuredContent);
    return structuredContent;
  }
  const printed = (...args) => JSON.parse(orchplan([...args, "--format=json"], { cwd: tree.path, env }).stdout);

  it("marks the tools that write, and lets none take a command", () => {
    const named = (isWanted) =>
      tools
        .filter(({ annotations }) => isWanted(annotations))
        .map(({ name }) => name)
        .join(" ");
    assert.equal(
      named(({ readOnlyHint }) => readOnlyHint),
      "check plan explain next brief verify audit status",
    );
    assert.equal(
      named(({ readOnlyHint }) => !readOnlyHint),
      "start finish reply allow mark",
    );
    assert.equal(
      named(({ destructiveHint }) => destructiveHint),
      "finish",
    );
    for (const { inputSchema } of tools) {
      assert.equal(inputSchema.additionalProperties, false);
      for (const name of ["setup", "check", "agent", "validate"]) assert.ok(!(name in inputSchema.properties));
    }
  });

  it("gives every tool two valid schemas of the dialect 2020-12", () => {
    for (const schema of tools.flatMap(({ inputSchema, outputSchema }) => [inputSchema, outputSchema])) {
      assert.equal(schema.$schema, "https://json-schema.org/draft/2020-12/schema");
      assert.doesNotMatch(JSON.stringify(schema), /draft-07|definitions/);
      new Ajv2020({ strictTypes: false, validateFormats: false }).compile(schema);
    }
    assert.ok(tools.every(({ outputSchema }) => outputSchema.required.length > 0));
  });

  it("checks a file as the command line does", async () => {
    const diagnostics = printed("check", "tasks.md");
    assert.ok(diagnostics.some(({ code }) => code === "unknown_deps"));
    assert.deepEqual(await call("check", { file: "tasks.md" }), { ok: false, lists: 1, diagnostics });
  });

  it("checks a draft, and does not call a text without a list ok", async () => {
    assert.deepEqual(await call("check", { text: list(scoped("a")) }), { ok: true, lists: 1, diagnostics: [] });
    assert.deepEqual(await call("check", { text: scoped("a") }), { ok: false, lists: 0, diagnostics: [] });
  });

  it("plans, explains, and finds what is next as the command line does", async () => {
    const file = "tasks.md";
    assert.deepEqual(assertValidPlan(await call("plan", { file, cap: 1 })), printed("plan", file, "--cap=1"));
    assert.deepEqual(await call("explain", { file }), printed("explain", file));
    assert.deepEqual(await call("explain", { file, id: "form" }), printed("explain", file, "form"));
    const next = await call("next", { file, done: ["api"], running: ["web"] });
    assert.deepEqual(next, printed("next", file, "--done=api", "--running=web"));
    assert.equal(next.ready[0].id, "form");
  });

  it("verifies, and takes a stray for a result and not an error", async () => {
    const result = await call("verify", { file: "tasks.md", id: "api", base: "main" });
    assert.deepEqual(result, printed("verify", "tasks.md", "api", "--base=main"));
    assert.deepEqual(result.strays[0].heldBy, ["form"]);
  });

  it("reads the disk afresh for each call", async () => {
    const root = folderWith();
    const input = { text: "Use $select:\n- Fix `src/a.ts`\n", root };
    assert.deepEqual((await call("plan", input)).tasks[0].scope, []);
    workingTree(root).write({ "src/a.ts": "" });
    assert.deepEqual((await call("plan", input)).tasks[0].scope, ["src/a.ts"]);
  });

  it("audits saved tasks", async () => {
    const { tasks, findings } = await call("audit", { tasks: ["digest"] });
    assert.deepEqual(
      tasks.map(({ id }) => id),
      ["digest"],
    );
    assert.ok(findings.some(({ message }) => message.includes("no-such-skill")));
  });

  for (const [name, input, message] of [
    ["plan", {}, /Give "file"/],
    ["plan", { file: "nope.md" }, /cannot read nope\.md/],
    ["plan", { text: "Hello" }, /No task list/],
    ["plan", { file: "tasks.md", cap: 0 }, /cap/],
    ["next", { file: "tasks.md", finished: ["api"] }, /finished/],
    ["verify", { file: "tasks.md", id: "apu" }, /Did you mean "api"/],
    ["audit", { tasks: ["nope"] }, /nope/],
  ] as const) {
    it(`answers ${name} ${JSON.stringify(input)} with an error that the agent can act on`, async () => {
      const { isError, content } = await client.callTool({ name, arguments: input });
      assert.equal(isError, true);
      assert.match(content[0].text, message);
    });
  }

  it("writes nothing but messages, outlives a broken line, and ends with its input", () => {
    const clientInfo = { name: "test", version: "0" };
    const params = { protocolVersion: "2024-11-05", capabilities: {}, clientInfo };
    const input = `not json\n${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
    const { status, stdout } = orchplan(["mcp"], { input });
    const { protocolVersion, serverInfo } = JSON.parse(stdout).result;
    assert.deepEqual([status, protocolVersion, serverInfo.name], [0, "2024-11-05", "orchplan"]);
  });
});
