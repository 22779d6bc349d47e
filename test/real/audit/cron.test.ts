// Generated crontab entries, judged by the audit, by Debian's `crontab` and by the shells that cron starts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { onPath, program } from "../../../scripts/programs.mjs";
import { runsAfter } from "../../../server/src/audit/schedule/schedule";
import { entrySchedule } from "../../../server/src/audit/schedulers/cronDialect";
import { audit, DAY, NOW, withCrontab } from "../../support/audit/audit";
import { often, samples } from "../../support/audit/generated";
import { needing } from "../../support/requirements";
import { folderWith } from "../../support/scratch";

/** A field as it is written, with the values that it was generated to mean. */
function field(least, most, names = {}) {
  const value = fc.integer({ min: least, max: most });
  const every = (first, last, step) =>
    Array.from({ length: most + 1 }, (_, n) => n).filter((n) => n >= first && n <= last && (n - first) % step === 0);
  const step = often(fc.integer({ min: 1, max: 6 }), fc.constant(90));
  const range = fc.tuple(value, value).map((ends) => ends.sort((a, b) => a - b));
  const item = often(
    fc.oneof(
      value.map((n) => ({ text: names[n] ?? `${n}`, values: [n] })),
      range.map(([a, b]) => ({ text: `${a}-${b}`, values: every(a, b, 1) })),
      fc.tuple(range, step).map(([[a, b], n]) => ({ text: `${a}-${b}/${n}`, values: every(a, b, n) })),
      step.map((n) => ({ text: `*/${n}`, values: every(least, most, n) })),
    ),
    fc.constantFrom(`${most + 1}`, "*/0", "x").map((text) => ({ text, values: [] })),
  );
  const items = fc.array(item, { minLength: 1, maxLength: 2 }).map((items) => ({
    text: items.map(({ text }) => text).join(","),
    values: items.flatMap(({ values }) => values),
  }));
  return fc.oneof(fc.constant({ text: "*", values: every(least, most, 1) }), items);
}

/** The daemon cannot be asked for a next run, so this restates its test for a minute, from its source. */
function* runsByDaemon([minutes, hours, days, months, weekdays]) {
  for (let day = NOW - (NOW % DAY); day < NOW + 40 * 366 * DAY; day += DAY) {
    const date = new Date(day);
    const matches = [days.values.includes(date.getUTCDate()), weekdays.values.some((n) => n % 7 === date.getUTCDay())];
    const isStarred = days.text.startsWith("*") || weekdays.text.startsWith("*");
    if (!months.values.includes(date.getUTCMonth() + 1) || !matches[isStarred ? "every" : "some"](Boolean)) continue;
    for (let minute = 0; minute < 1440; minute++)
      if (hours.values.includes(Math.floor(minute / 60)) && minutes.values.includes(minute % 60))
        if (day + minute * 60_000 > NOW) yield day + minute * 60_000;
  }
}

const entry = fc.tuple(
  field(0, 59),
  field(0, 23),
  field(1, 31),
  field(1, 12, { 1: "jan", 3: "MAR" }),
  field(0, 7, { 0: "sun", 2: "Tue" }),
);

needing({ Debian: existsSync("/etc/debian_version") }).describe("the real cron", () => {
  it("takes the same rules, and those fire on the same minutes", () => {
    const outcomes = new Set();
    for (const fields of samples(entry, 300)) {
      const rule = fields.map(({ text }) => text).join(" ");
      // With -n, the table is checked and not installed.
      const isTaken = spawnSync(program("crontab"), ["-n", "-"], { input: `${rule} true\n` }).status === 0;
      const schedule = entrySchedule(rule, "UTC");
      assert.equal(schedule.fault === undefined, isTaken, `${rule}: ${schedule.fault}`);
      outcomes.add(isTaken);
      if (!isTaken) continue;
      const runs = runsByDaemon(fields);
      assert.deepEqual(
        runsAfter(schedule, NOW, 3),
        [runs.next(), runs.next(), runs.next()].flatMap(({ value }) => value ?? []),
        rule,
      );
    }
    assert.equal(outcomes.size, 2);
  });

  it("starts the agent in the same jobs, with the same prompt, under dash and bash", async () => {
    const home = folderWith({ profile: "", claude: '#!/bin/sh\nprintf %s "$2"\n' });
    spawnSync("chmod", ["+x", join(home, "claude")]);
    const before = fc.constantFrom(
      "",
      "source ./profile && ",
      ". ./profile && ",
      "source ./profile; ",
      "source ./profile || true; ",
      "pushd . >/dev/null && ",
    );
    const pieces = ["Say", "'a  b'", '"it\'s \\"x\\""', "\\ ", "\\$x", '"\\n"', '"$N"', "${U:-u}", '"$(echo e)"'];
    for (const shell of [program("dash"), onPath("bash")]) {
      const piece = fc.constantFrom(...pieces, ...(shell.endsWith("bash") ? ["$'a\\n\\'b\\x41'"] : []));
      for (const [lead, words] of samples(fc.tuple(before, fc.array(piece, { minLength: 1, maxLength: 4 })), 40)) {
        const command = `${lead}claude -p Say${words.join("")}`;
        const env = { PATH: `${home}:/usr/bin:/bin`, N: "n" };
        const { stdout } = spawnSync(shell, ["-c", command], { cwd: home, env, encoding: "utf8" });
        const { task, findings } = await audit(withCrontab(`SHELL=${shell}\nN=n\n0 9 * * * ${command}`));
        const prompt = findings.some(({ severity }) => severity === "error") ? "" : task.prompt;
        // A profile may set any variable, and the audit then says that it does not know.
        assert.equal(prompt.replaceAll("<…>", "u"), stdout, `${shell}: ${command}`);
      }
    }
  });

  it("starts the same scripts, by their mode and their line endings", async () => {
    const outcomes = new Set();
    for (const command of ["./job.sh", "bash job.sh"])
      for (const executable of [true, false])
        for (const ending of ["\n", "\r\n"]) {
          const text = ["#!/bin/bash", "set -e", "claude -p Report.", ""].join(ending);
          const home = folderWith({ "job.sh": text, claude: '#!/bin/sh\nprintf %s "$2"\n' });
          spawnSync("chmod", ["+x", "claude", ...(executable ? ["job.sh"] : [])], { cwd: home });
          const env = { PATH: `${home}:/usr/bin:/bin` };
          const { stdout } = spawnSync(program("dash"), ["-c", command], { cwd: home, env, encoding: "utf8" });
          const { findings } = await audit(withCrontab(`0 9 * * * ${command}`, { "~/job.sh": { text, executable } }));
          assert.equal(findings.length === 0, stdout === "Report.", JSON.stringify([command, executable, ending]));
          outcomes.add(stdout === "Report.");
        }
    assert.equal(outcomes.size, 2);
  });
});
