import assert from "node:assert/strict";
import fc from "fast-check";
import { checkFile } from "../../server/src/audit/insight";
import { audit, claudeTask, codexSkill, codexTask, memoryHost, withCrontab } from "../support/audit/audit";

const RUNS = Number(process.env.ORCHPLAN_FUZZ_RUNS ?? 30);
const PROMPT =
  "Run $a, then [$b](~/b/SKILL.md) as we discussed.\n- Read `docs/x.md`:\n```sh\npython scripts/x.py\n```\nUse /c.";
const TABLE = `PATH=/usr/bin\n*/5 9 * * 1 cd ~/shop && codex exec -s read-only "Fix the $(cat p.md) \\% \${A:-b}" >> log\n@daily ~/run.sh x`;
const FILES = {
  ...codexTask("t", PROMPT, {
    rrule: "DTSTART;TZID=Asia/Tokyo:20250101T090000\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;BYHOUR=9",
  }),
  ...claudeTask("c", PROMPT),
  ...codexSkill("a", PROMPT),
  "~/.codex/config.toml": 'sandbox_mode = "read-only"\n[[skills.config]]\npath = "x"\nenabled = false\n',
  "~/.openclaw/cron/jobs.json":
    '{"jobs":[{"id":"j","schedule":{"kind":"every","everyMs":60000},"payload":{"message":"Run $a."},"state":{"nextRunAtMs":1}}]}',
  "~/run.sh": '#!/bin/sh\nP=`cat <<-EOF\n\tRun /c for $1\n\tEOF\n`\nif x; then echo "$P" | claude -p; fi\n',
  "~/.config/systemd/user/s.timer": "[Timer]\nOnCalendar=Mon..Fri *-*-1/2 09:00 UTC\nOnUnitActiveSec=1h\n",
  "~/.config/systemd/user/s.service":
    '[Service]\nEnvironment="A=b c"\nExecStart=codex exec \\\n "Run $gone in %h ${A}"\n',
  "~/Library/LaunchAgents/l.plist":
    "<plist><dict><key>ProgramArguments</key><array><string>claude</string><string>-p</string><string>a &amp; b. Run /c</string></array><key>StartInterval</key><integer>60</integer></dict></plist>",
};

const SPLINTERS = [
  ...`"'\`\\%$(){}[]<>|&;#=~*/:,.-0 \t\n\r\0😀`,
  "$(",
  "${",
  "<<",
  '"""',
  "```",
  "---\n",
  "__proto__",
  "99999999999999999999",
];
const mutations = fc.array(fc.tuple(fc.nat(1000), fc.nat(4), fc.constantFrom("", ...SPLINTERS)), {
  minLength: 1,
  maxLength: 4,
});
const mutated = (text, edits) =>
  edits.reduce((result, [position, length, inserted]) => {
    const at = Math.floor((position / 1000) * result.length);
    return result.slice(0, at) + inserted + result.slice(at + length);
  }, text);

async function assertInside(table, files) {
  const world = withCrontab(table, files);
  for (const { file, line, column, endLine, endColumn } of (await audit(world)).findings) {
    const lines = (memoryHost(world).textOf(file) ?? world.state.table).split(/\r\n|[\r\n]/);
    assert.ok(column >= 1 && (line < endLine || (line === endLine && column <= endColumn)), file);
    assert.ok(endColumn <= lines[endLine - 1].length + 2, file);
  }
}

describe("the audit's readers, on damaged input", () => {
  for (const name of ["crontab", ...Object.keys(FILES).filter((name) => FILES[name] !== "")])
    it(`${name} throws nothing, and every finding is inside its file`, () =>
      fc.assert(
        fc.asyncProperty(mutations, (edits) =>
          name === "crontab"
            ? assertInside(mutated(TABLE, edits), FILES)
            : assertInside(TABLE, { ...FILES, [name]: mutated(FILES[name], edits) }),
        ),
        { seed: 7, numRuns: RUNS },
      ));

  it("keep up with a record that is typed one character at a time", async () => {
    const file = "/home/me/.codex/automations/t/automation.toml";
    const whole = FILES["~/.codex/automations/t/automation.toml"];
    for (let length = 0; length <= whole.length; length++) {
      const { problems, links } = await checkFile(
        memoryHost({ files: FILES }).machine(),
        [],
        { file, text: whole.slice(0, length) },
        "codex",
      );
      for (const { start, end } of [...problems, ...links]) assert.ok(0 <= start && start <= end && end <= length);
    }
  });

  for (const unit of [
    "$(",
    '"$(',
    "${a:-",
    "`",
    "[",
    "[$a](",
    "$a ",
    "a/",
    "a.md ",
    "\\",
    " ",
    "\n",
    "<!--",
    "- x:\n",
    "token=",
    "x",
    "<a>",
    "%",
  ])
    it(`end on ${JSON.stringify(unit)} many times over`, async () => {
      const text = unit.repeat(30_000 / unit.length);
      const files = Object.fromEntries(Object.keys(FILES).map((name) => [name, FILES[name] + text]));
      const { tasks } = await audit(
        withCrontab(`0 9 * * * codex exec ${text}\n${TABLE}`, { ...files, ...codexTask("t", `Run $a. ${text}`) }),
      );
      assert.ok(tasks.some(({ id }) => id === "t"));
    });
});
