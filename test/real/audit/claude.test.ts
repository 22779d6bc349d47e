// Generated command lines and settings, judged by the audit and by Claude Code itself.
import assert from "node:assert/strict";
import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { BUILT_IN } from "../../../server/src/audit/agents/claudeSkills";
import { audit, claudeSkill, relative, skill, withCrontab } from "../../support/audit/audit";
import { installClaude, runClaude } from "../../support/audit/claude";
import { often, samples, spelled } from "../../support/audit/generated";
import { needing } from "../../support/requirements";
import { folderWith } from "../../support/scratch";

const SKILLS = {
  ...claudeSkill("own", "The skill's body."),
  "~/shop/.claude/skills/near/SKILL.md": skill("near", "The skill's body."),
  "~/lent/.claude/skills/lent/SKILL.md": skill("lent", "The skill's body."),
  "~/shop/.git/HEAD": "ref: refs/heads/main\n",
};

async function audited(args, files = SKILLS) {
  const { task, findings } = await audit(withCrontab(`0 9 * * * cd shop && claude '${args.join("' '")}'`, files));
  return { task, has: (wanted) => findings.some(({ code }) => code === wanted) };
}

function inShop(files) {
  const home = realpathSync(folderWith(relative(files)));
  return { home, cwd: join(home, "shop") };
}

const harmless = spelled(
  "--model opus",
  "--model=opus",
  "--verbose",
  "--max-turns 3",
  "-nname",
  "--output-format json",
);
const greedy = spelled(
  "--allowedTools Read",
  "--allowed-tools=Read",
  "--tools Read Edit",
  "--add-dir ../lent",
  "--debug",
);
const doubtful = spelled(
  ...["--bg", "--verbos", "--verbose=1", "--permission-mode ask", "--permission-mode default", "--output-format xml"],
  ...["--include-partial-messages", "--input-format stream-json", "--effort huge", "--full-auto"],
);
const options = fc.array(fc.oneof(harmless, harmless, greedy, doubtful), { maxLength: 2 }).map((lists) => lists.flat());
const prompt = often(fc.constant(["Say hello."]), fc.constant(["- Say hello."]));
const commandLine = fc.tuple(spelled("-p", "--print"), options, prompt, options).map((parts) => parts.flat());

needing({ "Linux or macOS": /linux|darwin/.test(process.platform) }).describe("the real Claude Code", () => {
  before(function () {
    this.timeout(600_000);
    installClaude();
  });

  it("has no option in its help that the audit rejects", async () => {
    const { output } = await runClaude(["--help"], inShop(SKILLS));
    const listed = [...output.matchAll(/^ {2}(-[\w-]+)(?:, (-[\w-]+))?( <)?/gm)];
    assert.ok(listed.length > 50);
    const values = { "--permission-mode": "plan", "--permission-prompts": "none" };
    for (const [, first, second = first, valued] of listed.filter(([, name]) => name !== "--bg"))
      for (const name of [first, second]) {
        const value = valued ? [values[name] ?? "stream-json"] : [];
        const { has } = await audited(["-p", "Hi.", "--output-format", "stream-json", name, ...value]);
        assert.equal(has("launch_refused"), false, name);
      }
  });

  it("has no built-in command that the audit would call a missing skill", async () => {
    const args = ["-p", "Hi.", "--output-format", "stream-json", "--verbose"];
    const { output } = await runClaude(args, { home: folderWith() });
    const commands = JSON.parse(output.split("\n")[0]).slash_commands.filter((name) => !name.startsWith("_"));
    assert.ok(commands.length > 20);
    assert.deepEqual(
      commands.filter((name) => !BUILT_IN.has(name)),
      [],
    );
  });

  it("starts on the same command lines, with the same prompt", async function () {
    this.timeout(600_000);
    const outcomes = new Set();
    const scratch = inShop(SKILLS);
    for (const args of samples(commandLine, 30)) {
      const { request, output } = await runClaude(args, scratch);
      const { task, has } = await audited(args);
      const received = request?.messages[0].content.at(-1).text;
      assert.equal(has("launch_refused") ? undefined : task.prompt, received, `${args.join(" ")}\n${output}`);
      outcomes.add(received);
    }
    assert.equal(outcomes.size, 2);
  });

  it("loads the same skills", async function () {
    this.timeout(600_000);
    const modes = [
      "",
      "--safe-mode",
      "--bare",
      "--disable-slash-commands",
      "--restricted",
      "--setting-sources=user",
      "--setting-sources=project",
    ];
    const scratch = inShop(SKILLS);
    const [ours, theirs] = [[], []];
    for (const mode of modes)
      for (const name of ["/own", "/near", "/lent"]) {
        const args = ["-p", name, "--add-dir=../lent", mode].filter(Boolean);
        const { request } = await runClaude(args, scratch);
        if (JSON.stringify(request).includes("The skill's body.")) theirs.push(`${name} ${mode}`);
        if (!(await audited(args)).has("skill_missing")) ours.push(`${name} ${mode}`);
      }
    assert.deepEqual(ours, theirs);
  });

  it("may write in the same runs, by their tools, their rules and the trust in their folder", async function () {
    this.timeout(600_000);
    const run = fc.record({
      flag: fc.constantFrom(
        "--verbose",
        "--verbose",
        "--tools=Read",
        "--tools=Write",
        "--allowedTools=Write",
        "--disallowedTools=Edit,Write",
        "--permission-mode=acceptEdits",
        "--setting-sources=user",
      ),
      allowedIn: fc.constantFrom("~/shop/.claude", "~/shop/.claude", "~/.claude", "~/elsewhere"),
      isTrusted: fc.boolean(),
    });
    const outcomes = new Set();
    for (const generated of samples(run, 16)) {
      const args = ["-p", "Write the count to count.md.", generated.flag];
      const account = (folder) =>
        JSON.stringify({ projects: { [folder]: { hasTrustDialogAccepted: generated.isTrusted } } });
      const files = { ...SKILLS, [`${generated.allowedIn}/settings.json`]: '{"permissions":{"allow":["Write"]}}' };
      const scratch = inShop(files);
      const count = join(scratch.cwd, "count.md");
      writeFileSync(join(scratch.home, ".claude.json"), account(scratch.cwd));
      await runClaude(args, { ...scratch, call: { name: "Write", input: { file_path: count, content: "1" } } });
      const { has } = await audited(args, { ...files, "~/.claude.json": account("/home/me/shop") });
      assert.equal(!has("effect_not_allowed"), existsSync(count), JSON.stringify(generated));
      outcomes.add(existsSync(count));
    }
    assert.equal(outcomes.size, 2);
  });
});
