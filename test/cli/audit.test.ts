import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { program } from "../../scripts/programs.mjs";
import { automation, claudeTask, codexSkill, codexTask, relative } from "../support/audit/homes";
import { executable, orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";

const EXAMPLE = join(__dirname, "../../examples/home");
const TOML = ".codex/automations/t/automation.toml";

const homeWith = (files) => folderWith(relative(files));
const inHome = (home, ...args) => orchplan([...args, "--home", home], { cwd: home });
const reportOf = (home) => JSON.parse(inHome(home, "audit", "--format", "json").stdout);

/** Every entry under `folder`, with its bytes, mode and time. */
const snapshot = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => {
      const stats = lstatSync(join(folder, name));
      return [name, stats.mode, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, name), "hex")];
    });

describe("orchplan audit", () => {
  it("finds the faults of the example home, and nothing in its healthy tasks", () => {
    assert.deepEqual(
      reportOf(EXAMPLE).findings.map(({ code, tasks, line }) => `${code} ${tasks} ${line}`),
      [
        "destination_missing blog-links 7",
        "resource_missing dependencies,release-notes 6",
        "needs_conversation release-notes 6",
        "schedule_mismatch release-notes 5",
        "skill_missing release-notes 7",
      ],
    );
  });

  it("exits with 1 on a warning, 0 without, and 2 when it cannot audit", () => {
    const statuses = [[], ["triage", "standup"], ["nothing"], ["--format", "xml"], ["--brief", "--plan"]].map(
      (args) => inHome(EXAMPLE, "audit", ...args).status,
    );
    assert.deepEqual(statuses, [1, 0, 2, 2, 2]);
    assert.match(inHome(folderWith(), "audit").stdout, /No scheduler with agent tasks was found/);
  });

  it("writes a plan that orchplan check accepts", () => {
    const { status, stdout } = orchplan(["check", "-", "--format", "json"], {
      input: inHome(EXAMPLE, "audit", "--plan").stdout,
    });
    assert.deepEqual([status, JSON.parse(stdout)], [0, []]);
  });

  it("refuses a skill past the limit, after it has reported the rest", () => {
    const { status, stdout, stderr } = inHome(
      homeWith({ ...codexTask("t", "Run $big."), ...codexSkill("big", "x".repeat(5e6)) }),
      "audit",
    );
    assert.equal(status, 2);
    assert.match(stdout, /1 saved task: 1 error/);
    assert.match(stderr, /^orchplan: .* larger than the limit of 1 MB.*\n$/);
  });

  it("refuses a prompt of 5 MB, and a record that is nested 10,000 deep", () => {
    for (const files of [
      codexTask("t", "word ".repeat(1e6)),
      { [TOML]: `a = ${"[".repeat(10_000)}${"]".repeat(10_000)}` },
    ]) {
      const { status, stderr } = inHome(homeWith(files), "audit");
      assert.deepEqual([status, /too large or too deeply nested/.test(stderr)], [2, true]);
    }
  });

  it("lets no title drive the terminal or start a line of its own", () => {
    const home = homeWith(codexTask("t", "Report.", { name: "a\u001b[2J\u009b\n::error::x" }));
    for (const flags of [[], ["--format", "markdown"], ["--brief"]]) {
      const { stdout } = inHome(home, "audit", ...flags);
      assert.match(stdout, /::error::x/);
      assert.doesNotMatch(stdout, /(?!\n)\p{Cc}|^::/mu);
    }
  });

  if (process.platform !== "win32")
    it("is not held up by pipes or by links that loop", () => {
      const home = homeWith({
        ...codexTask("t", "Run $a and $piped."),
        ...codexSkill("a"),
        ".codex/skills/piped/x": "",
        ".codex/automations/p/x": "",
        ".codex/sqlite/x": "",
      });
      const pipes = [
        "skills/piped/SKILL.md",
        "automations/p/automation.toml",
        "sqlite/codex-dev.db",
        "config.toml",
        "AGENTS.md",
      ];
      execFileSync("mkfifo", pipes, { cwd: join(home, ".codex") });
      symlinkSync("..", join(home, ".codex/skills/a/up"));
      symlinkSync("self", join(home, ".codex/skills/self"));
      const { findings, evidenceLimits } = reportOf(home);
      assert.deepEqual(
        findings.map(({ code }) => code),
        ["task_unreadable", "skill_missing"],
      );
      assert.equal(evidenceLimits.filter((limit) => limit.includes("not a regular file")).length, 2);
    });

  if (process.platform === "linux")
    it("reads rows that are still in the write-ahead log, and leaves every file as it was", async () => {
      const home = homeWith({
        ...codexTask("t", "Read notes.md, and run $a.", { execution_environment: "worktree" }),
        ...codexSkill("a"),
        ...claudeTask("c", "Report."),
        "shop/notes.md": "",
        ".codex/sqlite/x": "",
      });
      execFileSync("git", ["init", "--quiet"], { cwd: join(home, "shop") });
      execFileSync("git", ["add", "README.md"], { cwd: join(home, "shop") });
      // The app, which has the database open and is in the middle of a transaction too large for its cache.
      const app = spawn(program("sqlite3"), [join(home, ".codex/sqlite/codex-dev.db")]);
      try {
        app.stdin.write(`.output /dev/null
          PRAGMA journal_mode = WAL; PRAGMA cache_size = 1;
          CREATE TABLE automation_runs (automation_id, status, created_at, inbox_summary);
          INSERT INTO automation_runs VALUES ('t', 'PENDING_REVIEW', 1700000000001, hex(zeroblob(50000)));
          PRAGMA wal_checkpoint(RESTART);
          INSERT INTO automation_runs VALUES ('t', 'FAILED', 1700000000002, 'Not logged in');
          BEGIN; INSERT INTO automation_runs VALUES ('t', 'ACCEPTED', 1700000000003, hex(zeroblob(50000)));\n.output\nSELECT 'ready';\n`);
        await once(app.stdout, "data");
        const before = snapshot(home);
        const { tasks, findings } = reportOf(home);
        for (const flag of ["--brief", "--plan"]) inHome(home, "audit", flag);
        assert.match(tasks[0].evidence.ran, /failed: .*Not logged in/);
        assert.deepEqual(
          findings.map(({ code }) => code),
          ["path_missing", "run_failed", "run_overdue"],
        );
        assert.deepEqual(snapshot(home), before);
      } finally {
        app.kill();
      }
    });

  it("takes a damaged database for an evidence limit", () => {
    const { tasks, evidenceLimits } = reportOf(
      homeWith({ ...codexTask("t", "Report."), ".codex/sqlite/codex-dev.db": "no database ".repeat(100) }),
    );
    assert.deepEqual([tasks.length, /not a database/.test(evidenceLimits[0])], [1, true]);
  });
});

describe("orchplan repair", () => {
  const NEW = 'Say "hi" to C:\\new, 100% of \'\'\' and """.\n日本語で報告。';
  const setUp = () => homeWith({ ...codexTask("t", "Old."), "new.md": NEW });
  const repair = (home, ...flags) => inHome(home, "repair", "t", "--prompt-file", "new.md", ...flags);
  const promptIn = (home) => reportOf(home).tasks[0].prompt;
  const start = (home, flags, nodeFlags = []) =>
    once(
      spawn(process.execPath, [...nodeFlags, executable, "repair", "t", "--apply", "--home", home, ...flags], {
        cwd: home,
      }),
      "exit",
    );

  it("only shows the diff until it is told to apply it, and then gives the old prompt back", () => {
    const home = setUp();
    const before = snapshot(home);
    assert.match(repair(home).stdout, /^-Old\.\n\+Say "hi"/m);
    assert.deepEqual(snapshot(home), before);

    const { status, stdout } = repair(home, "--apply");
    assert.match(stdout, /-----\nOld\.\n-----\nWritten, and read back\.\nsaved: yes.*\navailable: yes.*\nran: unknown/);
    const unstamped = (text) => text.replace(/updated_at = \d+/, "");
    assert.deepEqual(
      [status, unstamped(readFileSync(join(home, TOML), "utf8"))],
      [0, unstamped(automation({ id: "t", prompt: NEW }))],
    );
  });

  it("refuses after an edit that was made since the diff was shown", () => {
    const home = setUp();
    const [revision] = repair(home).stdout.match(/(?<=--revision )\w+/);
    appendFileSync(join(home, TOML), 'model = "another"\n');
    const { status, stderr } = repair(home, "--apply", "--revision", revision);
    assert.deepEqual([status, /changed since it was read/.test(stderr), promptIn(home)], [2, true, "Old."]);
  });

  it("lets one of several writers that read the same prompt win", async () => {
    const home = setUp();
    const [revision] = repair(home).stdout.match(/(?<=--revision )\w+/);
    const statuses = await Promise.all(
      ["A", "B", "C"].map(async (text) => {
        writeFileSync(join(home, text), text);
        return (await start(home, ["--prompt-file", text, "--revision", revision]))[0];
      }),
    );
    assert.deepEqual([statuses.toSorted(), promptIn(home)], [[0, 2, 2], "ABC"[statuses.indexOf(0)]]);
  });

  it("leaves the old prompt when it is killed in mid-write, and works again afterwards", async () => {
    const home = setUp();
    writeFileSync(
      join(home, "die.cjs"),
      `const fs = require("fs");
       const write = fs.writeFileSync;
       fs.writeFileSync = (path, bytes) => { write(path, bytes.subarray(0, bytes.length >> 1)); process.kill(process.pid, "SIGKILL"); };
       require("module").syncBuiltinESMExports();`,
    );
    await start(home, ["--prompt-file", "new.md"], ["--require", join(home, "die.cjs")]);
    assert.equal(
      readdirSync(join(home, TOML, "..")).length,
      2,
      "the half-written copy shows that it died in the write",
    );
    assert.equal(promptIn(home), "Old.");
    assert.deepEqual([repair(home, "--apply").status, promptIn(home)], [0, NEW]);
  });

  it("refuses a read-only file", () => {
    const home = setUp();
    chmodSync(join(home, TOML), 0o444);
    const { status, stderr } = repair(home, "--apply");
    assert.deepEqual([status, /it is read-only/.test(stderr), promptIn(home)], [2, true, "Old."]);
  });

  if (process.platform !== "win32")
    it("writes through a link, and keeps the link and the mode", () => {
      const home = homeWith({
        "dotfiles/t.toml": automation({ id: "t", prompt: "Old." }),
        ".codex/automations/t/memory.md": "",
        "new.md": NEW,
      });
      chmodSync(join(home, "dotfiles/t.toml"), 0o660);
      symlinkSync(join(home, "dotfiles/t.toml"), join(home, TOML));
      assert.equal(repair(home, "--apply").status, 0);
      assert.deepEqual(
        [lstatSync(join(home, TOML)).isSymbolicLink(), statSync(join(home, TOML)).mode & 0o777, promptIn(home)],
        [true, 0o660, NEW],
      );
    });
});
