import assert from "node:assert/strict";
import {
  audit,
  claudeSkill,
  claudeTask,
  codexSkill,
  codexTask,
  expectMarks,
  skill,
  withCrontab,
} from "../../support/audit/audit";

const uses = (files, prompt = "Run $a.", fields = {}) => ({ files: { ...codexTask("t", prompt, fields), ...files } });
const names = async (world) => (await audit(world)).task.skills.map(({ name }) => name);
const A = "~/.codex/skills/a/SKILL.md";

describe("the walk over skills", () => {
  it("follows skills and their pages to any depth, through a cycle, and leaves neighbours alone", async () => {
    const world = uses({
      ...codexSkill("a", "Run $b. Never use $near. For example, $near is not needed."),
      ...codexSkill("b", "Read [the steps](references/steps.md)."),
      "~/.codex/skills/b/references/steps.md": "Use the `c` skill.",
      ...codexSkill("c", "Then $a."),
      ...codexSkill("near", "Run $gone."),
    });
    const { task, marks } = await audit(world);
    assert.deepEqual(
      task.skills.map(({ name }) => name),
      ["a", "b", "c"],
    );
    assert.deepEqual(task.resources, ["/home/me/.codex/skills/b/references/steps.md"]);
    assert.deepEqual([marks, task.claims.available], [[], "yes"]);
  });

  it("reports a shared fault once, with its source, its tasks and the way there", async () => {
    const { findings, tasks } = await audit(
      uses({
        ...codexTask("u", "Run $b."),
        ...codexSkill("a", "Run $b."),
        ...codexSkill("b", "First look.\nRun $gone."),
      }),
    );
    assert.equal(findings.length, 1);
    const { file, line, sourceOwner, action, message } = findings[0];
    assert.deepEqual(
      [file, line, sourceOwner, action, findings[0].tasks],
      ["/home/me/.codex/skills/b/SKILL.md", 7, "workflow", "route", ["t", "u"]],
    );
    assert.match(message, /Codex looks in .*\/shop\/\.agents\/skills.*Reached by t → a → b\.$/);
    assert.deepEqual(
      tasks.map(({ claims }) => claims.available),
      ["no", "no"],
    );
  });

  it("resolves in each destination, up to the repository's root and no further", async () => {
    const files = {
      "~/shop/.git/HEAD": "",
      "~/shop/web/x": "",
      "~/shop/.agents/skills/a/SKILL.md": skill("a"),
      "~/shop/lib/.git/HEAD": "",
    };
    const { findings } = await audit(uses(files, "Run $a.", { cwds: ["~/shop/web", "~/shop/lib"] }));
    assert.deepEqual(
      findings.map(({ code, destinations }) => [code, destinations]),
      [["skill_missing", ["/home/me/shop/lib"]]],
    );
  });

  it("survives links that loop, and takes two routes to one skill as one", async () => {
    const links = {
      "~/.codex/skills/a/up": { link: "~/.codex/skills" },
      "~/.codex/skills/self": { link: "~/.codex/skills/self" },
      "~/.agents/skills": { link: "~/.codex/skills" },
    };
    const { marks, task } = await audit(uses({ ...codexSkill("a"), ...links }));
    assert.deepEqual([marks, task.skills.length], [[], 1]);
  });

  it("takes from instructions only what they demand", async () => {
    const instructions = "Always run $a first.\nUse $b when you touch the database.\n1. To set up, run $gone.";
    assert.deepEqual(
      await names(uses({ "~/shop/AGENTS.md": instructions, ...codexSkill("a"), ...codexSkill("b") }, "Report.")),
      ["a"],
    );
  });

  it("says that a skill has moved, or which one was meant", async () => {
    const moved = await audit(uses(codexSkill("a"), "Run [$a](/home/me/old/a/SKILL.md)."));
    assert.match(moved.findings[0].message, /It is now at \/home\/me\/\.codex\/skills\/a\/SKILL\.md/);
    const renamed = await audit(uses({ "~/.codex/skills/triage/SKILL.md": skill("sort-issues") }, "Run $triage."));
    assert.match(renamed.findings[0].message, /Did you mean "sort-issues"\?/);
  });

  it("refuses a prompt past the limit on length", async () =>
    assert.deepEqual((await audit(uses({}, "x".repeat(100_001)))).marks, ["limit_exceeded «x»"]));

  it("refuses a chain past the limit on depth, and a skill past the limit on size", async () => {
    const chain = Object.assign(
      {},
      ...Array.from({ length: 1001 }, (_, index) => codexSkill(`s${index}`, `Run $s${index + 1}.`)),
    );
    const deep = await audit(uses(chain, "Run $s0."));
    assert.deepEqual([deep.marks[0], deep.task.claims.available], ["limit_exceeded «$s1000»", "no"]);
    const large = await audit(uses(codexSkill("a", "x".repeat(1_000_001))));
    assert.deepEqual([large.marks, large.task.claims.available], [["limit_exceeded «$a»"], "unknown"]);
  });
});

describe("Codex skills", () => {
  const twins = { ...codexSkill("a"), "~/.agents/skills/other/SKILL.md": skill("a", "Another.") };
  const off = (path) => ({ "~/.codex/config.toml": `[[skills.config]]\npath = "${path}"\nenabled = false\n` });
  const needsServer = {
    ...codexSkill("a"),
    "~/.codex/skills/a/agents/openai.yaml": "dependencies:\n  tools:\n    - type: mcp\n      value: linear\n",
  };
  const explicitOnly = {
    ...codexSkill("a"),
    "~/.codex/skills/a/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
  };
  expectMarks([
    ["equal names", uses(twins), "skill_ambiguous «$a»"],
    ["equal names, one linked", uses(twins, `Run [$a](${A}).`)],
    ["equal names, one disabled", uses({ ...twins, ...off(A) })],
    ["disabled", uses({ ...codexSkill("a"), ...off(A) }), "skill_disabled «false»"],
    ["another one disabled", uses({ ...codexSkill("a"), ...off("/elsewhere/SKILL.md") })],
    ["no front matter", uses({ [A]: "# A" }), "skill_invalid «# A»"],
    ["no description", uses({ [A]: "---\nname: a\n---\n" }), "skill_invalid «---»"],
    ["a byte-order mark", uses({ [A]: `\uFEFF${skill("a")}` }), "skill_invalid «\uFEFF--»"],
    ["a colon in the description, and CRLF", uses({ [A]: "---\r\ndescription: Use when: asked\r\n---\r\n" })],
    ["an invalid skill that nothing uses", uses({ ...codexSkill("a"), "~/.codex/skills/b/SKILL.md": "# B" })],
    [
      "a hidden folder",
      uses({ "~/.codex/skills/.old/old/SKILL.md": skill("old") }, "Run $old."),
      "skill_missing «$old»",
    ],
    [
      "a script that is gone",
      uses(codexSkill("a", "```sh\npython scripts/run.py --all\n```")),
      "resource_missing «scripts/run.py»",
    ],
    ["a page that is gone", uses(codexSkill("a", "Read [this](notes.md).")), "resource_missing «notes.md»"],
    ["a script of the project", uses({ ...codexSkill("a", "Run scripts/run.py."), "~/shop/scripts/run.py": "" })],
    [
      "files of any project, examples and outputs",
      uses(
        codexSkill(
          "a",
          "Read package.json. Use forward slashes (`references/a.md`).\nFor example, run scripts/rotate.py. Write assets/out.csv.",
        ),
      ),
    ],
    [
      "a skill for some cases",
      uses(codexSkill("a", "If the build fails, run $fix-build.")),
      "info skill_missing «$fix-build»",
    ],
    [
      "a heading, a comparison and a quotation",
      uses(codexSkill("a", '## `$other-skill`\n\n`$other-skill` owns the rest. Say "I use the old-name skill".')),
    ],
    ["an MCP server that is not configured", uses(needsServer), "resource_missing «linear»"],
    ["an MCP server that is", uses({ ...needsServer, "~/.codex/config.toml": '[mcp_servers.linear]\ncommand = "x"' })],
    [
      "implicit use that is forbidden",
      uses(explicitOnly, "Use the a skill."),
      "skill_disabled «allow_implicit_invocation»",
    ],
    ["explicit use of it", uses(explicitOnly)],
    [
      "an untracked skill in a worktree",
      {
        ...uses({ "~/shop/.git/HEAD": "", "~/shop/.agents/skills/new/SKILL.md": skill("new") }, "Run $new.", {
          execution_environment: "worktree",
        }),
        tracked: { "~/shop": ["README.md"] },
      },
      "skill_missing «$new»",
    ],
  ]);

  it("does not call a plugin's skill missing when the plugin is not on the disk", async () => {
    const { marks, task } = await audit(
      uses({ "~/.codex/config.toml": '[plugins."gh@store"]\nenabled = true' }, "Run $gh:fix-ci."),
    );
    assert.deepEqual([marks, task.claims.available], [[], "unknown"]);
  });
});

describe("Claude skills", () => {
  const invokes = (prompt, files = {}) => ({ files: { ...claudeTask("t", prompt), ...files } });
  const manual = claudeSkill("deploy", "Deploy.", "disable-model-invocation: true\n");
  const plugin = (enabled) => ({
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({
      plugins: { "ops@store": [{ installPath: "/home/me/ops" }] },
    }),
    "~/.claude/settings.json": JSON.stringify({ enabledPlugins: { "ops@store": enabled } }),
    "~/ops/skills/page/SKILL.md": skill("page"),
  });
  expectMarks([
    ["missing", invokes("Run /gone, and report."), "skill_missing «/gone»"],
    [
      "built in, a path, a route and a price",
      invokes("Run /code-review. Use /tmp and /usr/bin. Check GET /health and the /login page. Report costs over $5."),
    ],
    [
      "named by its folder, whatever its front matter",
      invokes("/note", { "~/.claude/skills/note/SKILL.md": "Write a note." }),
    ],
    ["a command", invokes("/git:sync", { "~/shop/.claude/commands/git/sync.md": "Sync." })],
    ["for people only", invokes("/deploy", manual), "skill_disabled «disable-model-invocation»"],
    ["which claude -p counts as", withCrontab("0 9 * * * claude -p /deploy", manual)],
    [
      "switched off",
      invokes("/note", { ...claudeSkill("note"), "~/.claude/settings.json": '{"skillOverrides":{"note":"off"}}' }),
      'skill_disabled «"off"»',
    ],
    [
      "only shortened",
      invokes("/note", {
        ...claudeSkill("note"),
        "~/.claude/settings.json": '{"skillOverrides":{"note":"name-only"}}',
      }),
    ],
    ["a plugin's", invokes("/ops:page", plugin(true))],
    ["a disabled plugin's", invokes("/ops:page", plugin(false)), "skill_disabled «false»"],
    [
      "a file in its own folder",
      invokes("/note", claudeSkill("note", "Run `bash ${CLAUDE_SKILL_DIR}/go.sh`.")),
      "resource_missing «${CLAUDE_SKILL_DIR}/go.sh»",
    ],
  ]);

  it("prefers the personal skill to the project's", async () => {
    const { task, marks } = await audit(
      invokes("/note", { ...claudeSkill("note"), "~/shop/.claude/skills/note/SKILL.md": skill("note") }),
    );
    assert.deepEqual([task.skills.map(({ path }) => path), marks], [["/home/me/.claude/skills/note/SKILL.md"], []]);
  });
});

describe("who owns a source", () => {
  const broken = "Run $gone.";
  const config = (audit) => ({ "~/.orchplan.json": `// mine\n${JSON.stringify({ audit })}` });
  const housed = "~/.codex/automations/t/skills/a/SKILL.md";
  for (const [title, world, owner] of [
    ["the prompt", uses({}, broken), "saved-task"],
    ["a skill with one caller", uses(codexSkill("a", broken)), "workflow"],
    ["a skill in the task's folder", uses({ [housed]: skill("a", broken) }, `Run [$a](${housed}).`), "saved-task"],
    [
      "a skill that the config dedicates",
      uses({ ...codexSkill("a", broken), ...config({ dedicatedSkills: { t: ["a"] } }) }),
      "saved-task",
    ],
    [
      "one that another task uses too",
      uses({ ...codexSkill("a", broken), ...codexTask("u", "Run $a."), ...config({ dedicatedSkills: { t: ["a"] } }) }),
      "workflow",
    ],
    ["a learning skill", uses({ ...codexSkill("a", broken), ...config({ learningSkills: ["a"] }) }), "learning"],
    ["project instructions", uses({ "~/shop/AGENTS.md": "Always run $gone." }, "Report."), "workflow"],
    [
      "an account's skill",
      { files: { ...claudeTask("t", "/note"), "~/.claude/skills/synced/note/SKILL.md": "Run /gone." } },
      "hosted",
    ],
  ])
    it(`${title}: ${owner}`, async () =>
      assert.deepEqual(
        (await audit(world)).findings.map(({ sourceOwner }) => sourceOwner),
        [owner],
      ));
});
