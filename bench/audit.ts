// Times the whole built command, start-up included, on a home folder with 200 tasks over 1,000 skills.
import assert from "node:assert/strict";
import { codexSkill, codexTask, relative } from "../test/support/audit/homes";
import { orchplan } from "../test/support/cli";
import { folderWith } from "../test/support/scratch";
import { medianOf, ms, printTable, timed } from "./measure";

const TASKS = 200;
const SKILLS = 1000;
const PROJECTS = 20;

const steps = (subject, count) =>
  Array.from(
    { length: count },
    (_, step) => `${step + 1}. Compare part ${step} of ${subject} with its record, and note what differs.`,
  ).join("\n");

/** Each task has a rule of its own, and by default reaches five skills of about 2 kB, each with a script. */
function home(next = (index) => index + TASKS) {
  const skills = Array.from({ length: SKILLS }, (_, index) => ({
    ...codexSkill(
      `s-${index}`,
      `${steps(`topic ${index}`, 28)}\n\nRun \`python scripts/go.py\`.${next(index) < SKILLS ? ` Then run $s-${next(index)}.` : ""}`,
    ),
    [`~/.codex/skills/s-${index}/scripts/go.py`]: "",
  }));
  const tasks = Array.from({ length: TASKS }, (_, index) => ({
    ...codexTask(
      `t${index}`,
      `Read README.md, and run $s-${index} on the last 7 days. Report what you find.\n${steps("the project", 4).replaceAll("Compare", "Check")}`,
      {
        rrule: `FREQ=WEEKLY;BYDAY=MO,TH;BYHOUR=${index % 24};BYMINUTE=${index % 60}`,
        cwds: [`~/code/p${index % PROJECTS}`],
      },
    ),
    [`~/code/p${index % PROJECTS}/README.md`]: "",
  }));
  return folderWith(relative(Object.assign({}, ...skills, ...tasks)));
}

async function main() {
  const [full, empty] = [home(), folderWith()];
  const audit = (folder, ...args) =>
    orchplan(["audit", "--home", folder, "--format", "json", ...args], { cwd: folder });
  const { tasks, findings } = JSON.parse(audit(full).stdout);
  assert.deepEqual([tasks.length, tasks.flatMap(({ skills }) => skills).length, findings], [TASKS, SKILLS, []]);
  const time = (...args) => medianOf(5, () => timed(() => audit(...args)));
  printTable(
    ["`audit`, as JSON", "Time"],
    [
      ["200 tasks over 1,000 skills, five to a task", ms(await time(full))],
      ["one of those tasks", ms(await time(full, "t0"))],
      ["the same, with every task reaching every skill", ms(await time(home((index) => (index + 1) % SKILLS)))],
      ["no tasks", ms(await time(empty))],
    ],
  );
}

main();
