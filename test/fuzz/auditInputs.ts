// A home folder with a file for each of the audit's readers.
import { claudeTask, codexSkill, codexTask } from "../support/audit/audit";

const PROMPT =
  "Run $a, then [$b](~/b/SKILL.md) as we discussed.\n- Read `docs/x.md`:\n```sh\npython scripts/x.py\n```\nUse /c.";
export const TABLE = `PATH=/usr/bin\n*/5 9 * * 1 cd ~/shop && codex exec -s read-only "Fix the $(cat p.md) \\% \${A:-b}" >> log\n@daily ~/run.sh x`;
export const FILES = {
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
