import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { delimiter, join } from "node:path";
import { programPath } from "../../../server/src/hosts/node/programPath";
import { item, listOf, needingShell, shopWith } from "../../support/runs";
import { folderWith } from "../../support/scratch";

/** Each call is one step, also beside another, and the step with the number `$KILL_AT` kills OrchPlan. */
const STEP = `n=1; until mkdir "$STEPS/$n" 2>/dev/null; do n=$((n + 1)); done; test $n -ne "$KILL_AT" || { kill -9 $PPID; exit 1; }`;

/** OrchPlan writes something of its own just before these. Before the others, all is as it was after the last step. */
const PREPARED = ["worktree add", "worktree remove", "merge"];
const CHANGING = [...PREPARED, "checkout", "reset", "commit --quiet", "update-ref", "branch"];
const patternOf = (commands) => commands.map((words) => `*" ${words} "*`).join(" | ");

/** Counts a step after each git command that changes something, and before some. */
const GIT = `#!/bin/sh
case " $* " in ${patternOf(PREPARED)}) ${STEP};; ${patternOf(CHANGING)}) ;;
  *) exec '${programPath("git")}' "$@";; esac
'${programPath("git")}' "$@"; status=$?
${STEP}
exit $status
`;

needingShell.describe("a run that is killed", () => {
  it("goes on with the same command, whatever the step, and lands the work once", async function () {
    this.timeout(400_000);
    const bin = folderWith({ git: GIT });
    chmodSync(join(bin, "git"), 0o755);
    const moveBase = `cd ../../shop && test ! -f other && touch other && PATH='${process.env.PATH}' && git add other && git commit -qm Other`;
    const agent = `mkdir -p src/csv; echo >> ../../attempts; touch src/csv/attempt$(($(wc -l < ../../attempts))); (${moveBase}); ${STEP}`;
    const args = ["run", "tasks.md", "--setup", STEP, "--agent", agent, "--check", STEP];

    let kills = 0;
    for (let killed = true; killed; kills++) {
      const shop = shopWith({ "tasks.md": listOf(item("csv")) }).write({ "notes.txt": "Half typed." });
      const env = {
        PATH: [bin, process.env.PATH].join(delimiter),
        STEPS: folderWith(),
        KILL_AT: String(kills + 1),
      };
      killed = (await shop.launch(args, env).ended).signal === "SIGKILL";
      // This spares the wait until the dead process's locks count as abandoned.
      const folder = join(shop.path, ".git/orchplan");
      for (const name of existsSync(folder) ? readdirSync(folder) : []) utimesSync(join(folder, name), 0, 0);

      const { status, stderr } = await shop.launch(args, env).ended;
      assert.deepEqual(
        {
          status,
          commits: shop.git("log", "--format=%s"),
          files: readdirSync(join(shop.path, "src/csv")).length,
          uncommitted: shop.git("status", "--porcelain"),
          leftOver: [shop.git("branch"), existsSync(`${shop.path}.worktrees`)],
          temporary: readdirSync(folder, { recursive: true }).filter((name) => String(name).endsWith(".new")),
        },
        {
          status: 0,
          commits: "csv: Write csv\nOther\nWork\n",
          files: shop.read("../attempts").length,
          uncommitted: " M notes.txt\n",
          leftOver: ["* main\n", false],
          temporary: [],
        },
        `After a kill at step ${kills + 1}: ${stderr}`,
      );
    }
    assert.ok(kills > 15, `Only ${kills} steps were tried.`);
  });
});
