// Generated rules and units, judged by the audit and by systemd itself.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { program } from "../../../scripts/programs.mjs";
import { runsAfter } from "../../../server/src/audit/schedule/schedule";
import { calendarSchedule, repeatingSchedule } from "../../../server/src/audit/schedule/systemd";
import { auditSavedTasks } from "../../../server/src/hosts/node/audit";
import { often, samples } from "../../support/audit/generated";
import { needing } from "../../support/requirements";
import { folderWith } from "../../support/scratch";

const analyze = (args, env = {}) =>
  spawnSync(program("systemd-analyze"), args, { encoding: "utf8", env: { TZ: "UTC", LC_ALL: "C", ...env } });

function part(least, most) {
  const value = often(fc.integer({ min: least, max: most }), fc.constantFrom(Math.max(0, least - 1), most + 1));
  const step = often(fc.integer({ min: 1, max: Math.ceil((most - least) / 3) }), fc.constantFrom(0, most + 1));
  const range = fc.tuple(value, value).map((ends) => ends.sort((a, b) => a - b).join(".."));
  const item = often(
    fc.oneof(
      value.map((number) => `${number}`.padStart(2, "0")),
      range,
      fc.tuple(fc.oneof(value, range), step).map((pair) => pair.join("/")),
    ),
    fc.constantFrom("*/2", `${most}..${least}`, ""),
  );
  return fc.oneof(fc.constant("*"), item, fc.array(item, { minLength: 2, maxLength: 3 }).map(String));
}

const joined = (separator, ...parts) => fc.tuple(...parts).map((values) => values.filter(Boolean).join(separator));
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const weekdays = often(
  fc.constantFrom("Mon", "sun", "Saturday", "Mon..Fri", "Tue-Thu", "Mon,Wed,", "SAT,Mon..Tue", "Sat..Sun"),
  fc.constantFrom("Fri..Mon", "Tues", "Mon..", "weekdays", "Mon..Wed..Fri"),
);
const monthAndDay = fc.oneof(joined("-", part(1, 12), part(1, 31)), joined("~", part(1, 12), part(1, 28)));
const date = joined("-", maybe(fc.constantFrom("*", "2030", "31", "2029..2033/2", "2031,2020", "2200")), monthAndDay);
const time = joined(":", part(0, 23), part(0, 59), maybe(part(0, 59)));
const zone = often(
  fc.constantFrom("UTC", "utc", "Asia/Kolkata", "Europe/Berlin", "America/New_York", "CET"),
  fc.constantFrom("PST", "europe/berlin", "Mars/Olympus"),
);
const shorthands = "minutely hourly daily Weekly monthly quarterly semi-annually biannually yearly annually nightly";
const calendar = joined(
  " ",
  often(
    joined(" ", maybe(weekdays), maybe(date), maybe(time)),
    fc.constantFrom(...shorthands.split(" "), "@1900000000"),
  ),
  maybe(zone),
).filter((rule) => rule !== "" && !rule.startsWith("-"));

function nextRunsBySystemd(rule, start) {
  const { status, stdout } = analyze(["calendar", `--base-time=@${start / 1000}`, "--iterations=3", rule]);
  const runs = [...stdout.matchAll(/(?:Next elapse|Iter\S* #\d): \w+ (\S+) (\S+) UTC/g)];
  return status === 0 ? runs.map(([, day, clock]) => `${day}T${clock}.000Z`) : "invalid";
}

function nextRunsByAudit(rule, start) {
  const schedule = calendarSchedule(rule, "UTC");
  return schedule.fault ? "invalid" : runsAfter(schedule, start, 3).map((run) => new Date(run).toISOString());
}

/** Where a step such as 14/7 passes the end of its field, systemd 252 skips runs that it names when asked just before. */
function withSkippedRuns(rule, theirs, ours) {
  if (theirs === "invalid" || ours === "invalid" || !/\/\d/.test(rule)) return theirs;
  const skipped = ours.filter(
    (run) => !theirs.includes(run) && nextRunsBySystemd(rule, Date.parse(run) - 1000)[0] === run,
  );
  return [...theirs, ...skipped].sort().slice(0, 3);
}

const word = often(
  fc.constantFrom("--verbose", '"a b"', "'it\\'s'", "%h/x", "5%%", "80% of", "%i%n%u%t", "$HOME", "\\;"),
  fc.oneof(
    fc.constantFrom('"open', "it's", "; /bin/true"),
    // Later versions have %D.
    fc.constantFrom(..."abcdefghijklmnopqrstuvwxyzABCEFGHIJKLMNOPQRSTUVWXYZ19").map((letter) => `%${letter}`),
  ),
);
const executable = often(
  fc.constantFrom("/usr/bin/env", "env", "-/usr/bin/env", '"/usr/bin/env"', "@/usr/bin/env name"),
  fc.constantFrom("~/bin/env", "bin/env", "$HOME/env", "-bin/env", "only-on-its-path"),
);
const setting = fc.constantFrom(
  ...["~", "%h", "/tmp", "-/gone", "~/shop", "-~/shop", "shop", '"/tmp"', "/tmp/../tmp", "/tmp/%F"].map(
    (folder) => `WorkingDirectory=${folder}`,
  ),
  ...["Type=oneshot", "Type=oneshot", "Restart=always", "Environment=A=%F", "ExecStart=/bin/true"],
  ...["ExecStartPre=/bin/date +%F", "ExecStartPre=-/bin/date +%F", "# ExecStart=%F"],
);
const timerRule = fc.constantFrom(
  ...["OnCalendar=daily", "OnCalendar=Mon 9:00", "OnCalendar=*:*/15", "OnCalendar=every day"],
  ...["OnBootSec=5min", "OnBootSec=", "OnUnitActiveSec=1h 30min", "OnUnitActiveSec=daily", "Persistent=true"],
);
const unit = fc.record({
  section: often(fc.constant("[Service]"), fc.constant("[Unit]")),
  command: joined(" ", executable, fc.constant("%h/claude -p Report."), word, word),
  settings: fc.array(setting, { maxLength: 2 }),
  rules: fc.array(timerRule, { minLength: 1, maxLength: 3 }),
});

needing({ Linux: process.platform === "linux" }).describe("the real systemd", () => {
  it("takes the same calendar rules, and gives the same next runs", () => {
    const starts = fc.constantFrom(
      ...["2030-01-09T12:00Z", "2030-06-30T23:59:59Z", "2031-12-31T18:30Z"].map(Date.parse),
    );
    const results = samples(fc.tuple(calendar, starts), 400).map(([rule, start]) => {
      const ours = nextRunsByAudit(rule, start);
      const theirs = withSkippedRuns(rule, nextRunsBySystemd(rule, start), ours);
      assert.deepEqual({ rule, start, runs: ours }, { rule, start, runs: theirs });
      return theirs === "invalid";
    });
    assert.equal(new Set(results).size, 2);
  });

  it("treats a change of the clocks alike", () => {
    for (const start of ["2030-03-30T12:00Z", "2030-10-26T12:00Z"].map(Date.parse))
      for (const rule of ["02:30 Europe/Berlin", "01..03:00 Europe/Berlin"])
        assert.deepEqual(nextRunsByAudit(rule, start), nextRunsBySystemd(rule, start), rule);
  });

  it("reads the same time spans", () => {
    const units = fc.constantFrom(..."s sec m min minutes h hr hours d day w weeks ms mins hrs H".split(" "), "");
    const term = fc.tuple(fc.constantFrom("1", "90", "1.5", "x"), fc.constantFrom("", " "), units);
    for (const terms of samples(fc.array(term, { minLength: 1, maxLength: 2 }), 60)) {
      const span = terms.map((parts) => parts.join("").trim()).join(" ");
      const microseconds = /s: (\d+)/.exec(analyze(["timespan", span]).stdout)?.[1];
      assert.equal(repeatingSchedule(span, "UTC").interval, microseconds && Number(microseconds) / 1000, span);
    }
  });

  it("refuses the same units, and looks for a bare command in the same folders", async () => {
    const outcomes = new Set();
    for (const generated of samples(unit, 120)) {
      const { section, command, settings, rules } = generated;
      const home = folderWith({
        ".config/systemd/user/t.timer": ["[Timer]", ...rules, ""].join("\n"),
        ".config/systemd/user/t.service": [
          section,
          "Environment=PATH=%h",
          `ExecStart=${command}`,
          ...settings,
          "",
        ].join("\n"),
      });
      spawnSync("install", ["/bin/true", join(home, "claude")]);
      spawnSync("install", ["/bin/true", join(home, "only-on-its-path")]);
      const { stderr } = analyze(["--user", "verify", "--man=no", "t.timer", "t.service"], {
        HOME: home,
        XDG_RUNTIME_DIR: home,
      });
      const theirs = /bad unit file setting|is not executable/.test(stderr);
      const { tasks, findings } = await auditSavedTasks({ workspaces: [], home });
      const ours = findings.some(({ severity }) => severity === "error");
      assert.deepEqual(
        { ...generated, tasks: tasks.length, ours },
        { ...generated, tasks: 1, ours: theirs },
        stderr + JSON.stringify([generated, findings]),
      );
      outcomes.add(theirs);
    }
    assert.equal(outcomes.size, 2);
  });
});
