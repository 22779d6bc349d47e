import assert from "node:assert/strict";
import { audit, codexSkill, DAY, expectMarks, NOW, withCrontab } from "../../support/audit/audit";

const script = (text) => ({ text: `#!/bin/bash\nset -euo pipefail\n${text}\n`, executable: true });

describe("a job's command line", () => {
  const files = {
    "~/shop/p.md": "Report.",
    "~/shop/run.sh": script(
      'cd "$(dirname "$0")"\nPROMPT=$(cat p.md)\nif true; then\n  OUT="$(timeout -k 5 600 claude -p "$PROMPT" 2>&1)"\nfi',
    ),
    "~/shop/here.sh": script("cd ${1:-/nowhere}\ncodex exec - <<'EOF'\nReport $it.\nEOF\necho 'claude -p done'"),
    "~/shop/retry.sh": script('retry() { "$@" || "$@"; }\nretry codex exec -C ~/shop "Report."\n~/shop/other.sh'),
    "~/shop/other.sh": script("~/shop/other.sh; ~/shop/other.sh"),
  };
  for (const [command, prompt] of [
    ["cd ~/shop && codex exec -m big --json 'Report.' >> ~/log 2>&1", "Report."],
    ['codex exec -C $HOME/shop "Say \\"hi\\", 5\\% of \\$triage"', 'Say "hi", 5% of $triage'],
    ['cd shop; claude --model opus -p "$(cat p.md)" --allowedTools Read Bash', "Report."],
    ["cd shop && claude -p < p.md", "Report."],
    ["cd shop && cat p.md | codex exec -", "Report."],
    ["cd shop && git log | claude --print 'Report.' # daily", "Report."],
    ["cd shop && codex exec%Report.%Then stop.", "Report.\nThen stop."],
    ["flock -n /tmp/lock nice -n 5 env A=1 bash -c 'cd ~/shop && codex exec \"Report.\"'", "Report."],
    ['cd shop && codex exec "Report on $(date +\\%F)."', "Report on <…>."],
    ["~/shop/run.sh", "Report."],
    ["sh shop/here.sh ~/shop", "Report $it.\n"],
    ["~/shop/retry.sh", "Report."],
  ])
    it(command, async () => {
      const { tasks } = await audit(withCrontab(`0 9 * * * ${command}`, files));
      assert.deepEqual(
        tasks.map((task) => [task.prompt, task.destinations]),
        [[prompt, ["/home/me/shop"]]],
      );
    });

  it("is none of our business unless it starts an agent here", async () => {
    const table = [
      "@daily backup --to ~/claude -p",
      "0 1 * * * echo codex exec",
      "0 2 * * * codex --version",
      "0 3 * * * ssh box codex exec hi",
      "# 0 4 * * * codex exec hi",
      "0 5 * * * codex cloud exec hi",
    ];
    const { tasks, excluded } = await audit(withCrontab(table.join("\n")));
    assert.deepEqual([tasks, excluded.map(({ id }) => id)], [[], ["cron-5", "cron-6"]]);
  });

  it("does not guess a prompt that is made at run time", async () => {
    const { task, marks } = await audit(withCrontab('0 9 * * * codex exec "$(make-prompt)"'));
    assert.deepEqual([marks, task.claims], [[], { saved: "unknown", available: "unknown", ran: "unknown" }]);
  });
});

describe("cron", () => {
  const local = (table, files = {}) => {
    const world = withCrontab(table, { "~/bin/codex": { text: "", executable: true }, ...files });
    delete world.programs.codex;
    return world;
  };
  const logged = (text, modifiedAt = NOW - DAY) =>
    withCrontab("0 9 * * * claude -p Report. >> log 2>&1", { "~/log": { text, modifiedAt } });
  expectMarks([
    ["the agent is not on its bare PATH", local("0 9 * * * codex exec Report."), "command_missing «codex»"],
    [
      "PATH is not expanded in a crontab",
      local("PATH=$HOME/bin:$PATH\n0 9 * * * codex exec Report."),
      "command_missing «codex»",
    ],
    ["PATH is set", local("PATH=/home/me/bin:/usr/bin\n0 9 * * * codex exec Report.")],
    ["PATH is set in the command", local("0 9 * * * export PATH=~/bin:$PATH; codex exec Report.")],
    ["a full path", local("0 9 * * * ~/bin/codex exec Report.")],
    ["a login shell may set it", local("0 9 * * * bash -lc 'codex exec Report.'")],
    [
      "the agent needs a node that is not there",
      local("0 9 * * * /home/me/bin/codex exec Report.", {
        "~/bin/codex": { text: "#!/usr/bin/env node", executable: true },
      }),
      "command_missing «/home/me/bin/codex»",
    ],
    ["an unescaped %", withCrontab("0 9 * * * codex exec 'Report files under 80% coverage.'"), "task_unreadable «%»"],
    ["a prompt file that is gone", withCrontab('0 9 * * * codex exec "$(cat gone.md)"'), "prompt_missing «gone.md»"],
    [
      "a folder that is gone",
      withCrontab("0 9 * * * cd /srv/gone && codex exec Report."),
      "destination_missing «/srv/gone»",
    ],
    [
      "a place after escapes",
      withCrontab("0 9 * * * codex exec '5\\% isn'\\''t much. Run $gone.'"),
      "skill_missing «$gone»",
    ],
    [
      "a skill's name that the shell swallows",
      withCrontab('0 9 * * * codex exec "Run $daily-digest."', codexSkill("daily-digest")),
      "skill_missing «$daily-digest»",
    ],
    [
      "one that is escaped",
      withCrontab('0 9 * * * codex exec "Run \\$daily-digest for $day."', codexSkill("daily-digest")),
    ],
    ["a day that never comes", withCrontab("0 9 31 2 * codex exec Report."), "schedule_invalid «0 9 31 2 *»"],
    ...["@reboot", "@weekly", "5/15 9-17 * jan-mar mon,7"].map((rule) => [
      rule,
      withCrontab(`${rule} codex exec Report.`),
    ]),
    [
      "a log that ends in a failure",
      logged("Fine.\nInvalid API key\n"),
      "run_failed «0 9 * * * claude -p Report. >> log 2>&1»",
    ],
    ["a log that only speaks of one", logged("Error: found in a.ts\nThe build failed twice.\n")],
  ]);
});

describe("systemd", () => {
  const units = (service, timer = "OnCalendar=daily", programs = {}) => ({
    programs: { codex() {}, ...programs },
    files: {
      "~/shop/p.md": "Run $gone.",
      "~/.git/HEAD": "",
      "~/.config/systemd/user/t.timer": `[Timer]\n${timer}\n`,
      "~/.config/systemd/user/t.service": `[Service]\n${service}\n`,
      "~/.config/systemd/user/timers.target.wants/t.timer": { link: "~/.config/systemd/user/t.timer" },
    },
  });
  const START = "ExecStart=/usr/bin/codex exec Report.";
  expectMarks([
    [
      "quotes, specifiers and continued lines",
      units('WorkingDirectory=%h/shop\n# a note\nExecStart=-/usr/bin/codex exec \\\n  "It\'s 5%% \\"x\\". Run $gone."'),
      "skill_missing «$gone»",
    ],
    ["standard input", units("StandardInput=file:%h/shop/p.md\nExecStart=codex exec"), "skill_missing «$gone»"],
    ["a folder that is gone", units(`WorkingDirectory=/srv/gone\n${START}`), "destination_missing «/srv/gone»"],
    ["one that may be", units(`WorkingDirectory=-/srv/gone\n${START}`)],
    ["a bad calendar", units(START, "OnCalendar=every day"), "schedule_invalid «every day»"],
    ["an interval", units(START, "OnBootSec=5min\nOnUnitActiveSec=1h 30min")],
  ]);

  for (const [rule, next] of [
    ["Mon..Fri *-*-* 07:30:00 Asia/Dubai", "2030-01-10T03:30"],
    ["weekly", "2030-01-14T00:00"],
    ["*:0/15", "2030-01-09T12:15"],
    ["Saturday *-*-01..07 06:00", "2030-02-02T06:00"],
    ["2030-03-01 08:00:30", "2030-03-01T08:00"],
  ])
    it(`OnCalendar=${rule}`, async () =>
      assert.equal((await audit(units(START, `OnCalendar=${rule}`))).task.schedule.nextRuns[0].slice(0, 16), next));

  it("takes the state and the result from the service manager", async () => {
    const manager = (state, result) =>
      units(START, undefined, {
        systemctl: (args) =>
          args.includes("show")
            ? `ActiveState=${state}\n\nActiveState=inactive\nResult=${result}\nExecMainStatus=1\nExecMainStartTimestamp=Wed 2030-01-09 00:00:01 UTC\n`
            : "",
      });
    const [good, bad] = [await audit(manager("active", "success")), await audit(manager("inactive", "exit-code"))];
    assert.deepEqual(
      [good.task.state, good.task.claims.ran, bad.task.state, bad.findings[0].code],
      ["active", "yes", "paused", "run_failed"],
    );
  });
});

describe("launchd", () => {
  const agent = (command, programs = {}) => ({
    platform: "darwin",
    programs: { claude() {}, ...programs },
    files: {
      "~/shop/README.md": "",
      "~/Library/LaunchAgents/me.t.plist": `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<!-- runs claude --print -->
<plist version="1.0"><dict>
  <key>Label</key><string>me.t</string>
  <key>ProgramArguments</key><array><string>/bin/sh</string><string>-c</string><string>${command}</string></array>
  <key>StartCalendarInterval</key><dict><key>Hour</key><integer>9</integer><key>Minute</key><integer>0</integer><key>Weekday</key><integer>5</integer></dict>
</dict></plist>`,
    },
  });
  expectMarks([
    ["a place after entities", agent("cd ~/shop &amp;&amp; claude -p 'Run /gone.'"), "skill_missing «/gone»"],
    ["a bare ampersand", agent("cd ~/shop && claude -p Report."), "task_unreadable «&»"],
    [
      "a failure",
      agent("claude -p Report.", { launchctl: () => "PID\tStatus\tLabel\n-\t127\tme.t\n" }),
      "run_failed «me.t»",
    ],
  ]);

  it("takes status 0 for no evidence, and an unloaded job for a paused one", async () => {
    const { task } = await audit(agent("claude -p Report.", { launchctl: () => "-\t0\tme.t\n" }));
    assert.deepEqual(
      [task.state, task.claims.ran, task.schedule.nextRuns[0]],
      ["active", "unknown", "2030-01-11T09:00:00.000Z"],
    );
    assert.equal((await audit(agent("claude -p Report.", { launchctl: () => "" }))).task.state, "paused");
  });
});
