import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { LSPErrorCodes } from "vscode-languageserver";
import { codexSkill, codexTask, relative } from "../support/audit/homes";
import { agentAnswering, inBlock, opinion } from "../support/audit/judge";
import { eventually } from "../support/eventually";
import { startServer } from "../support/lsp";
import { folderWith, writeFiles } from "../support/scratch";

describe("a request about a saved task", () => {
  it("fails with the audit's own words if there is no such task", async () => {
    const home = folderWith();
    const server = await startServer({}, { env: { HOME: home, USERPROFILE: home, PATH: "" } });
    try {
      await assert.rejects(server.request("orchplan/readSavedPrompt", { workspaces: [], task: "nightly" }), {
        code: LSPErrorCodes.RequestFailed,
        message: /^no saved task is named "nightly"/,
      });
    } finally {
      await server.stop();
    }
  });

  it("reads the home folder that it names, and says which findings of a prompt are in other files", async () => {
    const home = folderWith(relative({ ...codexTask("t", "Report."), ...codexSkill("a", "Run $gone.") }));
    const server = await startServer();
    try {
      const { report } = await server.request("orchplan/auditSavedTasks", { workspaces: [], home });
      assert.deepEqual(
        report.tasks.map(({ key }) => key),
        ["codex:t"],
      );
      const edited = { workspaces: [], home, task: "codex:t", text: "Run $a. Run $lost and report." };
      const { problems } = await server.request("orchplan/checkPrompt", edited);
      assert.deepEqual(
        Object.fromEntries(problems.map(({ start, end, isElsewhere }) => [edited.text.slice(start, end), isElsewhere])),
        { $a: true, $lost: false },
      );
    } finally {
      await server.stop();
    }
  });
});

describe("a judgement in the server", () => {
  const files = { ...codexTask("a", "Run $s, and report."), ...codexTask("b", "Run $s."), ...codexSkill("s") };

  async function started() {
    const home = folderWith(relative({ ...files, ...codexTask("c", "Report.") }));
    const server = await startServer();
    const ask = (method, params = {}) => server.request(`orchplan/${method}`, { workspaces: [], home, ...params });
    return { server, ask, write: (more) => writeFiles(home, relative(more)) };
  }

  it("is made of what was agreed to, and is held until the chain changes", async () => {
    const { server, ask, write } = await started();
    const answer = { findings: [opinion("a", "report")], prompts: [{ task: "a", prompt: "Run $s." }] };
    const agent = agentAnswering(inBlock(answer));
    const opinions = async () =>
      (await ask("auditSavedTasks")).report.findings.filter(({ judgedBy }) => judgedBy).length;
    try {
      const plan = await ask("planJudging", { task: "codex:a" });
      assert.deepEqual(plan.tasks, ["codex:a", "codex:b"]);
      assert.deepEqual((await ask("planJudging", { task: "codex:a", alone: true })).tasks, ["codex:a"]);
      write(codexSkill("s", "Something that was not shown."));
      await assert.rejects(ask("judgeSavedTasks", { ...plan, agent: agent.command }), /nothing was sent/);
      write(files);
      await ask("judgeSavedTasks", { ...plan, agent: agent.command });
      assert.deepEqual([await opinions(), await ask("readProposedPrompt", { task: "codex:a" })], [1, "Run $s."]);

      write(codexSkill("s", "Another method."));
      await assert.rejects(ask("readProposedPrompt", { task: "codex:a" }), /withdrawn/);
      assert.deepEqual([await opinions(), agent.calls().length], [0, 1]);
    } finally {
      await server.stop();
    }
  });

  it("ends with the server, and leaves nothing behind", async () => {
    const { server, ask } = await started();
    const agent = agentAnswering();
    const judging = ask("judgeSavedTasks", { ...(await ask("planJudging")), agent: agent.command });
    await eventually(() => assert.equal(agent.calls().length, 1));
    await server.stop();
    const [{ folder, pid }] = agent.calls();
    assert.deepEqual([(await judging).failure, existsSync(folder)], ["The agent was stopped.", false]);
    await eventually(() => assert.throws(() => process.kill(pid, 0)));
  });
});
