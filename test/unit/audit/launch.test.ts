// Jobs that cannot start. The tests in test/real/audit check these verdicts against the real programs.
import assert from "node:assert/strict";
import { KNOWN_CLAUDE_VERSION } from "../../../server/src/audit/shell/claudeCommand";
import { KNOWN_CODEX_VERSION } from "../../../server/src/audit/shell/codexCommand";
import { audit, claudeTask, withCrontab } from "../../support/audit/audit";

const PROGRAM = { text: "", executable: true };
const job = (command, files?) => withCrontab(`0 9 * * * ${command}`, files);

/** One test for each `[title, world, ...findings]`, where a finding is "severity code «marked text»". */
function expectVerdicts(cases) {
  for (const [title, world, ...expected] of cases)
    it(title, async () => {
      const { tasks, findings, marks } = await audit(world);
      const verdicts = marks.map((mark, index) => `${findings[index].severity} ${mark.replace(/^info /, "")}`);
      assert.deepEqual([tasks.length, verdicts], [1, expected]);
    });
}

describe("a command line that Codex rejects", () => {
  const version = (number) => ({
    "/usr/bin/codex": { link: "/opt/codex/bin/codex.js" },
    "/opt/codex/bin/codex.js": PROGRAM,
    "/opt/codex/package.json": JSON.stringify({ name: "@openai/codex", version: number }),
  });
  const REMOVED = "codex exec --full-auto Report.";
  expectVerdicts([
    ["in the known version", job(REMOVED, version(`${KNOWN_CODEX_VERSION}.1`)), "error launch_refused «--full-auto»"],
    ["in another version", job(REMOVED, version("0.50.0")), "warning launch_refused «--full-auto»"],
    ["in a version that is not seen", job(REMOVED), "warning launch_refused «--full-auto»"],
    ["an option that may be new", job("codex exec --brand-new Report."), "info launch_refused «--brand-new»"],
    ["a misplaced option after it", job("codex exec --brand-new -a never Report."), "warning launch_refused «-a»"],
    ["outside a repository", job("cd /usr && codex exec Report."), "error launch_refused «codex»"],
    ["outside one, and told so", job("cd /usr && codex exec --skip-git-repo-check Report.")],
  ]);
});

describe("a command line that Claude rejects", () => {
  const native = `~/.local/share/claude/versions/${KNOWN_CLAUDE_VERSION}`;
  const known = { "/usr/bin/claude": { link: native }, [native]: PROGRAM };
  expectVerdicts([
    ["--bg alone is fine", job("claude --bg Report.")],
    ["--bg with --print", job("claude -p --bg Report."), "warning launch_refused «--bg»"],
    ["the same in the known version", job("claude -p --bg Report.", known), "error launch_refused «--bg»"],
    ["a misspelt option", job("claude -p Report. --allowedTool Read"), "warning launch_refused «--allowedTool»"],
    ["one that may be unlisted", job("claude -p Report. --brand-new", known), "info launch_refused «--brand-new»"],
    ["a list that takes the prompt", job("claude -p --tools Read Report."), "warning launch_refused «Report.»"],
    ["a list before a prompt on standard input", job("echo Report. | claude -p --tools Read Grep")],
  ]);

  it("is none if the run is in a cloud environment, which is excluded", async () => {
    const { tasks, excluded } = await audit(job("claude -p Report. --environment pool"));
    assert.deepEqual([tasks, excluded.map(({ id }) => id)], [[], ["cron-1"]]);
  });
});

describe("a folder that Claude does not trust", () => {
  const account = (projects) => ({ "~/.claude.json": JSON.stringify({ projects }) });
  const untrusted = account({ "/home/me/shop": { hasTrustDialogAccepted: false } });
  const covered = account({
    "/home/me/shop": { hasTrustDialogAccepted: false },
    "/home": { hasTrustDialogAccepted: true },
  });
  const repository = { "~/shop/.git/HEAD": "", ...untrusted };
  expectVerdicts([
    ["stops the app", { files: { ...claudeTask("t", "Report."), ...untrusted } }, 'warning launch_refused «"~/shop"»'],
    ["unless a folder above it is trusted", { files: { ...claudeTask("t", "Report."), ...covered } }],
    ["stops --bg", job("cd shop && claude --bg Report.", repository), "warning launch_refused «shop»"],
    ["does not stop --print", job("cd shop && claude -p Report.", repository)],
  ]);
});

describe("crons that differ", () => {
  const zoned = (files) => withCrontab("CRON_TZ=Asia/Tokyo\n0 9 * * * claude -p Report.", files);
  const dash = { "/bin/sh": { link: "/bin/dash" }, "/bin/dash": PROGRAM };
  const SOURCED = "source ~/.profile && claude -p Report.";
  expectVerdicts([
    ["Debian's ignores CRON_TZ", zoned({ "/etc/debian_version": "" }), "warning timezone_drift «0 9 * * *»"],
    ["cronie reads it", zoned({ "/usr/bin/cronnext": PROGRAM })],
    ["an unknown one may not", zoned({}), "info timezone_drift «0 9 * * *»"],
    ["dash has no source", job(SOURCED, dash), "error command_missing «source»"],
    ["another sh has", job(SOURCED)],
  ]);
});

describe("a script that is not executable", () => {
  const files = { "~/job.sh": "#!/bin/sh\nclaude -p Report.\n", "~/other.sh": "#!/bin/sh\ntrue\n" };
  expectVerdicts([
    ["stops its own agent", job("./job.sh", files), "error command_missing «./job.sh»"],
    ["does not stop a later one", job("~/other.sh; claude -p Report.", files)],
  ]);
});

describe("a service manager", () => {
  const OWN_PATH = { "~/bin/claude": PROGRAM };
  const timer = (rules, start) => ({
    files: {
      ...OWN_PATH,
      "~/.config/systemd/user/t.timer": `[Timer]\n${rules}\n`,
      "~/.config/systemd/user/t.service": `[Service]\nEnvironment=PATH=%h/bin\nExecStart=${start} -p Report.\n`,
    },
  });
  const plist = `<plist><dict>
    <key>ProgramArguments</key><array><string>claude</string><string>-p</string><string>Report.</string></array>
    <key>EnvironmentVariables</key><dict><key>PATH</key><string>/home/me/bin</string></dict>
  </dict></plist>`;
  expectVerdicts([
    ["systemd looks on its own path", timer("OnCalendar=daily", "claude"), "error command_missing «claude»"],
    [
      "so does launchd",
      { platform: "darwin", files: { ...OWN_PATH, "~/Library/LaunchAgents/t.plist": plist } },
      "error command_missing «claude»",
    ],
    [
      "a bad rule beside a good one",
      timer("OnCalendar=daily\nOnCalendar=*:*/15", "%h/bin/claude"),
      "warning schedule_invalid «*:*/15»",
    ],
  ]);
});
