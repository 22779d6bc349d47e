// LANDING_RUNS=300 LANDING_SEED=7 searches for longer, and elsewhere.
import fc from "fast-check";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { checkoutAt, item, lines, listOf, needingShell, shopWith } from "../../support/runs";

const IDS = ["a", "b", "c"];
const asUser = (command) => `(cd "$ORCHPLAN_CHECKOUT" && ${command})`;

/** `$OWN` is the task's folder. `keep FILE` writes a word that nothing else has, and notes it beside the repository. */
const ACTS = {
  write: 'keep "$OWN/file-$TURN"',
  commit: "git add --all && git commit -qm Part",
  forceAdd: "git add --force . && git commit -qm Everything",
  needIgnored: 'keep "$OWN/build/part-$TURN"; echo "$OWN/build/part-$TURN" > "$OWN/needs"',
  leaveIgnored: 'keep "$OWN/build/notes-$TURN"',
  breakCheck: 'touch "$OWN/broken"',
  clashWithOthers: 'touch "$OWN/exclusive"',
  writeUntidily: 'echo untidy > "$OWN/style"',
  editShared: 'echo "$ORCHPLAN_TASK" > index.txt',
  resolveHalf: "grep -v '^[<>]' index.txt > ../resolved-$ORCHPLAN_TASK; cat ../resolved-$ORCHPLAN_TASK > index.txt",
  addPackage: 'echo "$ORCHPLAN_TASK" > package.json',
  emptyGitignore: ": > .gitignore",
  mergeBase: "git merge -q --no-edit main",
  mergeUsersBranch: "git merge -q --no-edit wip",
  switchToUsersBranch: "git merge-base --is-ancestor HEAD main && git switch -q --detach wip",
  mend: 'rm -f "$OWN/broken" "$OWN/exclusive" "$OWN/needs"; git checkout -q main -- index.txt package.json',
  giveUp: "exit 1",
  userCommits: asUser('echo "$ORCHPLAN_TASK $TURN" > other.txt && git commit -qm Other other.txt'),
  userResets: asUser("git log -1 --format=%B | grep -q OrchPlan-Task && git reset -q --keep HEAD~1"),
  userAmends: asUser('echo "$ORCHPLAN_TASK $TURN" > mine.txt && git commit -q --amend --no-edit mine.txt'),
  userTakesSecretBack: [
    asUser("echo KEY > secret.txt && git add secret.txt && git commit -qm Secret secret.txt"),
    "git merge -q --no-edit main",
    asUser('test "$(git log -1 --format=%s)" = Secret && git reset -q --keep HEAD~1'),
  ].join("; "),
};

const SETUPS = {
  none: "",
  installs: "mkdir -p node_modules; cp package.json node_modules/installed",
  litters: "mkdir -p node_modules; cp package.json node_modules/installed; echo KEY > .env.local; echo KEY > local.txt",
};

const RULES = [
  "test ! -d node_modules || cmp package.json node_modules/installed",
  'for file in $(cat src/*/needs); do test -f "$file"; done',
  'test -z "$(ls src/*/broken)"',
  "test $(ls src/*/exclusive | wc -l) -le 1",
];
const CHECKS = {
  plain: RULES,
  reports: ["echo KEY > junit.xml", ...RULES],
  formats: ['for file in $(grep -l untidy src/*/style); do echo neat > "$file"; done', ...RULES],
};

const HOOKS = {
  none: [],
  makesFile: [["post-checkout", "echo KEY > version.txt"]],
  refusesUntidy: [["pre-commit", "git symbolic-ref HEAD && ! git diff --cached | grep '^+untidy'"]],
};

const isLanding = (shop) => shop.git("log", "-1", "--format=%B").includes("OrchPlan-Task");
const BETWEEN_RUNS = {
  nothing: () => undefined,
  reset: (shop) => isLanding(shop) && shop.git("reset", "--keep", "HEAD~1"),
  revert: (shop) => isLanding(shop) && shop.git("revert", "--no-edit", "HEAD"),
  end: (shop) => shop.run("end", "tasks.md"),
  type: (shop) => shop.write({ "notes.txt": "Half typed." }),
};

const nameIn = (choices) => fc.constantFrom(...Object.keys(choices));
const turn = fc.array(nameIn(ACTS), { maxLength: 3 });
const scenario = fc.record({
  turns: fc.tuple(...IDS.map(() => fc.tuple(turn, turn))),
  isChained: fc.boolean(),
  setup: nameIn(SETUPS),
  check: nameIn(CHECKS),
  hooks: nameIn(HOOKS),
  between: nameIn(BETWEEN_RUNS),
});

/** It is tried first, since it puts each of the promises at risk. */
const RISKY = {
  turns: [
    [["needIgnored"], ["mend"]],
    [["forceAdd"], ["mend"]],
    [["userTakesSecretBack"], []],
  ],
  ...{ isChained: true, setup: "litters", check: "reports", hooks: "none", between: "reset" },
};

/** Every turn writes first and then acts. From the third on, an agent mends what it can. */
function agentScript(turns) {
  const cases = IDS.flatMap((id, index) =>
    turns[index].map((acts, number) => `${id}${number + 1}) ${["true", ...acts.map((act) => ACTS[act])].join("; ")};;`),
  );
  return lines(
    'BESIDE="$ORCHPLAN_CHECKOUT/.."; OWN="src/$ORCHPLAN_TASK"',
    'echo >> "$BESIDE/turns-$ORCHPLAN_TASK"; TURN=$(($(wc -l < "$BESIDE/turns-$ORCHPLAN_TASK")))',
    'keep() { mkdir -p "$(dirname "$1")"; echo "word-$1" > "$1"; echo "$1" >> "$BESIDE/written"; }',
    ACTS.write,
    `case $ORCHPLAN_TASK$TURN in`,
    cases,
    `*) ${ACTS.mend};;`,
    "esac; true",
  );
}

const succeeds = (command, cwd) => spawnSync("sh", ["-ec", command], { cwd }).status === 0;
const rowsOf = (text) => text.split("\n").filter(Boolean);
const filesAt = (shop, commit) => rowsOf(shop.git("ls-tree", "-r", "--name-only", commit));

function assertDoneWorkIsOnBase(shop) {
  const files = filesAt(shop, "main");
  for (const { id } of shop.status().tasks.filter(({ state }) => state === "done")) {
    const last = `src/${id}/file-${shop.read(`../turns-${id}`).length}`;
    assert.ok(files.includes(last), `"${id}" is done without ${last}.`);
  }
}

function assertPassesInFreshClone(shop, tip, setup) {
  const clone = checkoutAt(join(shop.path, "../clone"));
  rmSync(clone.path, { recursive: true, force: true });
  shop.git("clone", "--shared", "--no-checkout", ".", clone.path);
  clone.git("checkout", "--detach", tip);
  assert.ok(succeeds(`${setup}\nsh -e check.sh`, clone.path), `${tip} fails the check.`);
  assert.equal(clone.git("status", "--porcelain", "--", "src"), "", `The check rewrites ${tip}.`);
}

needingShell.describe("any run, with any agents, set-up, check and user", () => {
  it("publishes only what passes, calls done only what is on the base, and loses nothing", function () {
    const numRuns = Number(process.env.LANDING_RUNS ?? 3);
    this.timeout(numRuns * 120_000);
    let landings = 0;
    const property = fc.property(scenario, ({ turns, isChained, setup, check, hooks, between }) => {
      const tasks = listOf(item("a"), item("b"), item("c", `depends_on: [${isChained ? "a" : ""}]`));
      const shop = shopWith({
        "tasks.md": tasks.replace("`index.txt`", "`index.txt`, `package.json`, `.gitignore`"),
        ...{ ".gitignore": "node_modules/\nbuild/\n", "package.json": "none\n", "other.txt": "", "local.txt": "" },
        "check.sh": lines(CHECKS[check]),
        "mine.txt": "",
      });
      shop.git("switch", "--create", "wip");
      const half = shop.commit({ "half.txt": "KEY" }).tip();
      shop.git("switch", "main");
      shop.write({ "../agent.sh": agentScript(turns), "../written": "" });
      for (const [name, script] of HOOKS[hooks]) shop.hook(name, script);
      const flags = [
        "--agent",
        'sh "$ORCHPLAN_CHECKOUT/../agent.sh"',
        "--setup",
        SETUPS[setup],
        "--check",
        "sh -e check.sh",
      ];
      for (const act of [BETWEEN_RUNS[between], () => undefined]) {
        const { status, stderr } = shop.run("run", "tasks.md", ...flags);
        assert.ok(status <= 1 && !/^\s+at /m.test(stderr), stderr);
        assertDoneWorkIsOnBase(shop);
        act(shop);
        assertDoneWorkIsOnBase(shop);
      }

      const moves = rowsOf(shop.git("reflog", "--format=%H %gs", "main"));
      const published = moves.filter((move) => move.includes("orchplan")).map((move) => move.split(" ", 1)[0]);
      for (const tip of published) assertPassesInFreshClone(shop, tip, SETUPS[setup]);
      const patches = shop.git("log", "--patch", "--grep=OrchPlan-Task", "main", ...published);
      assert.doesNotMatch(patches, /^\+(KEY|[<=>]{7}.*)$|^\+\+\+ b\/(node_modules|other\.txt)/m);
      assert.equal(shop.git("rev-parse", "wip").trim(), half);

      const landed = new Set(published.flatMap((tip) => filesAt(shop, tip)));
      for (const path of rowsOf(shop.read("../written")).filter((each) => !landed.has(each))) {
        const places = [`${shop.path}.worktrees`, join(shop.path, ".git/orchplan/kept")].filter(existsSync);
        assert.equal(spawnSync("grep", ["-rqx", `word-${path}`, ...places]).status, 0, `${path} is lost.`);
      }
      landings += published.length;
    });
    fc.assert(property, {
      seed: Number(process.env.LANDING_SEED ?? 20),
      numRuns,
      examples: [[RISKY]],
      endOnFailure: true,
    });
    assert.ok(landings >= numRuns);
  });
});
