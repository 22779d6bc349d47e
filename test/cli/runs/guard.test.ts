import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { executable, orchplan } from "../../support/cli";
import { gitEnv, needingGit } from "../../support/git";
import { item, lines, listOf, needingShell, shopWith, TASKS } from "../../support/runs";
import { folderWith } from "../../support/scratch";

function guard(input) {
  const { status, stdout, stderr } = orchplan(["guard"], { input, env: gitEnv });
  assert.deepEqual([stdout, status], ["", stderr ? 2 : 0]);
  return stderr;
}

/** The reason for which the guard denies a call of a tool, or "". */
const reasonFor = ({ path: cwd }, tool_name, tool_input, hook_event_name = "PreToolUse") =>
  guard(JSON.stringify({ hook_event_name, cwd, tool_name, tool_input }));

const writing = (tree, file_path) => reasonFor(tree, "Write", { file_path, content: "" });

needingGit.describe("orchplan guard", () => {
  let shop, csv, pdf;
  before(() => {
    shop = shopWith({ ".gitignore": "*.log\n" });
    ({ csv, pdf } = shop.start());
  });

  it("stops a stray of each agent, and says who holds the file and what may be changed", () => {
    const patch = (...rows) => ({ command: lines("*** Begin Patch", rows, "*** End Patch") });
    for (const reason of [
      writing(csv, join(csv.path, "src/pdf/a.ts")),
      reasonFor(csv, "NotebookEdit", { notebook_path: "src/csv/../pdf/a.ts" }),
      reasonFor({ path: join(csv.path, "src") }, "replace", { file_path: "pdf/a.ts" }, "BeforeTool"),
      reasonFor(csv, "apply_patch", patch("*** Add File: src/csv/a.ts", "+a", "*** Delete File: src/pdf/a.ts")),
      reasonFor(csv, "apply_patch", patch("*** Update File: src/csv/a.ts\r", "*** Move to: src/pdf/a.ts\r")),
    ])
      assert.match(
        reason,
        /^[^\n]* src\/pdf\/a\.ts is outside .* held by "pdf"\. Change only src\/csv\/\*\* and index/,
      );
  });

  it("stops an edit in another checkout, also through a link", () => {
    symlinkSync(shop.path, join(csv.write({ "src/csv/a.ts": "" }).path, "src/csv/link"), "junction");
    for (const path of [join(shop.path, "src/csv/a.ts"), join(pdf.path, "index.txt"), "src/csv/link/notes.txt"])
      assert.match(writing(csv, path), /is in another checkout/);
  });

  it("holds an agent that stands elsewhere to the scope of the worktree that it writes to", () => {
    assert.equal(writing(shop, join(pdf.path, "src/pdf/a.ts")), "");
    assert.match(writing(shop, join(pdf.path, "notes.txt")), /scope of task "pdf"/);
  });

  it("lets a tick pass, but no other edit of the plan", () => {
    const edit = (old_string, new_string) => reasonFor(csv, "Edit", { file_path: "tasks.md", old_string, new_string });
    assert.equal(edit("[ ] Write csv", "[x] Write csv"), "");
    assert.match(edit("src/csv/**", "**"), /It is the plan/);
  });

  it("is silent about all else", () => {
    const own = ["src/csv/new/a.ts", "index.txt", "debug.log", join(folderWith(), "outside.txt")];
    assert.deepEqual(
      [
        ...own.map((path) => writing(csv, path)),
        writing(shop, "notes.txt"),
        reasonFor(csv, "Read", { file_path: "notes.txt" }),
        reasonFor(csv, "Write", { file_path: "notes.txt" }, "PostToolUse"),
        reasonFor(csv, "Write", { file_path: "a\0b" }, 7),
        ...["", "{", "null"].map(guard),
      ].filter(Boolean),
      [],
    );
  });

  it("keeps a guessed scope out of a file from the moment that its holder starts", () => {
    const tasks = lines("## Phase 1: Setup", "- [ ] T001 [P] Write src/a.ts", "- [ ] T002 [P] Write src/b.ts");
    const other = shopWith({ "tasks.md": tasks });
    const { t001 } = other.start("T001");
    assert.equal(writing(t001, "src/b.ts"), "");
    other.start("T002");
    assert.match(writing(t001, "src/b.ts"), /held by "t002"\. Leave it alone/);
  });

  it("lets a file pass from the moment that a person allows it", () => {
    assert.match(writing(pdf, ".github/workflows/ci.yml"), /It is protected.*"Needs: \.github\/workflows\/ci\.yml - /);
    assert.equal(shop.run("allow", "pdf", ".github/workflows/ci.yml").status, 0);
    assert.equal(writing(pdf, ".github/workflows/ci.yml"), "");
    assert.match(writing(pdf, ".github/workflows/release.yml"), /It is protected/);
  });

  it("follows the plan that counts at once, and denies nothing while that is broken", () => {
    assert.match(writing(csv, "notes.txt"), /No task holds it/);
    shop.write({ "tasks.md": TASKS.replace("`src/csv/**`", "`notes.txt`") });
    assert.equal(writing(csv, "notes.txt"), "");
    shop.write({ "tasks.md": "Half typed." });
    assert.equal(writing(csv, "src/pdf/a.ts"), "");
  });
});

needingShell.describe("orchplan guard in a task that run drives", () => {
  /** Those of `paths` that the guard stops while the agent of `csv` works. */
  function stopped(paths, ...flags) {
    const shop = shopWith({
      "tasks.md": listOf(item("csv"), item("pdf", "depends_on: [csv]")),
      ".orchplan.json": '{"protected": ["db/migrations/**"]}',
    });
    const ask = `printf '{"cwd":"%s","tool_name":"Write","tool_input":{"file_path":"%s"}}' "$PWD" "$path"`;
    const guard = `'${process.execPath}' '${executable}' guard`;
    const agent = `for path in ${paths.join(" ")}; do ${ask} | ${guard} || echo "$path"; done; echo Outcome: blocked`;
    return shop.json("run", "tasks.md", "--agent", agent, ...flags).tasks[0].question.text.split("\n");
  }

  it("lets an edit pass if its claim would be granted", () => {
    const forPerson = ["tasks.md", ".env", ".husky/pre-commit", "db/migrations/1.sql"];
    assert.deepEqual(stopped(["notes.txt", "src/pdf/a.ts", ".env.example", ...forPerson]), forPerson);
  });

  it("stops every stray under --strict-scope", () => {
    assert.deepEqual(stopped(["src/csv/a.ts", "index.txt", "notes.txt"], "--strict-scope"), ["notes.txt"]);
  });
});

describe("orchplan guard --install", () => {
  const inHome = (home, ...args) =>
    orchplan(["guard", ...args], { env: { HOME: home, USERPROFILE: home, CODEX_HOME: "", CLAUDE_CONFIG_DIR: "" } });

  for (const [agent, file, event, matcher] of [
    ["claude", ".claude/settings.json", "PreToolUse", "Edit|Write|MultiEdit|NotebookEdit"],
    ["codex", ".codex/hooks.json", "PreToolUse", "apply_patch"],
    ["gemini", ".gemini/settings.json", "BeforeTool", "write_file|replace"],
  ]) {
    it(`writes the hook as ${agent} reads it`, () => {
      const home = folderWith();
      const { stdout, stderr } = inHome(home, "--install", agent);
      const [, command] = /it runs: (.* guard)$/m.exec(stdout);
      assert.deepEqual(JSON.parse(readFileSync(join(home, file), "utf8")), {
        hooks: { [event]: [{ matcher, hooks: [{ type: "command", command }] }] },
      });
      assert.equal(stderr.includes("/hooks"), agent === "codex");
    });
  }

  it("adds the hook once, and leaves all else as it was when it is taken out", () => {
    const mine = { matcher: "Bash", hooks: [{ type: "command", command: "mine" }] };
    const settings = `// Mine.\r\n${JSON.stringify({ hooks: { BeforeTool: [mine] }, theme: "dark" }, undefined, "\t").replaceAll("\n", "\r\n")}`;
    const home = folderWith({ ".gemini/settings.json": settings });
    assert.match(inHome(home, "--install", "gemini").stdout, /^Added/);
    assert.match(inHome(home, "--install", "gemini").stdout, /has the hook already/);
    assert.match(inHome(home, "--uninstall", "gemini").stdout, /^Took the hook out/);
    assert.equal(readFileSync(join(home, ".gemini/settings.json"), "utf8"), settings);
  });

  it("refuses settings that it cannot read, and does not write to them", () => {
    const home = folderWith({ ".claude/settings.json": '{"hooks": ' });
    assert.equal(inHome(home, "--install", "claude").status, 2);
    assert.equal(readFileSync(join(home, ".claude/settings.json"), "utf8"), '{"hooks": ');
  });

  needingGit.it("puts no path of this machine in a repository's settings", () => {
    const shop = shopWith();
    shop.run("guard", "--install", "claude", "--project");
    assert.equal(JSON.parse(shop.read(".claude/settings.json")).hooks.PreToolUse[0].hooks[0].command, "orchplan guard");
  });
});
