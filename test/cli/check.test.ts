import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, md, scoped, task } from "../support/engine";

const faulty = list(scoped("review"), scoped("docs", "depends_on: [reviw]"));
const filesIn = (stdout) => JSON.parse(stdout).map(({ file }) => file.replaceAll("\\", "/"));

describe("orchplan check", () => {
  it("shows a finding with its source line, and ends with 1", () => {
    assert.deepEqual(orchplan(["check", "tasks.md"], { cwd: folderWith({ "tasks.md": faulty }) }), {
      status: 1,
      stderr: "",
      stdout: md`
        tasks.md:8:18: warning[unknown_deps]: No task has the id "reviw", so "docs" cannot be scheduled. Did you mean "review"?
         8 |   - depends_on: [reviw]
           |                  ^^^^^

        1 warning in 1 list (1 file read).
      `,
    });
  });

  it("writes no colour into a pipe, in CI either", () => {
    const { stdout } = orchplan(["check", "-"], { input: faulty, env: { CI: "true" } });
    assert.match(stdout, /^-:8:18: warning\[unknown_deps\]: No task/);
  });

  it("reads standard input, writes JSON, and ends with 0 on mere notes", () => {
    const { status, stdout } = orchplan(["check", "-", "--format", "json"], {
      input: list(scoped("a", "related_to: b")),
    });
    const [{ message, ...place }] = JSON.parse(stdout);
    assert.deepEqual(
      [status, place],
      [0, { file: "-", line: 5, column: 17, endLine: 5, endColumn: 18, severity: "info", code: "unknown_related" }],
    );
    assert.match(message, /No task has the id "b"/);
  });

  it("searches folders for markdown that git does not ignore", () => {
    const files = [
      "a.md",
      "docs/B.MD",
      "docs/draft.md",
      "docs/sub/draft.md",
      "out/c.md",
      "node_modules/d.md",
      "e.txt",
    ].map((path) => [path, faulty]);
    const cwd = folderWith({
      ...Object.fromEntries(files),
      ".git/HEAD": "",
      ".gitignore": "out/\r\ndraft.md\r\n",
      "docs/sub/.gitignore": "!draft.md",
    });
    const found = (path) => filesIn(orchplan(["check", path, "--format", "json"], { cwd }).stdout);
    assert.deepEqual(found("."), ["a.md", "docs/B.MD", "docs/sub/draft.md"]);
    assert.deepEqual(found("docs"), ["docs/B.MD", "docs/sub/draft.md"]);
    assert.deepEqual(found("out"), ["out/c.md"]);
  });

  it("finds the JSON files of other tools in a folder, and no other JSON", () => {
    const tasks = JSON.stringify({ tasks: [{ id: 1, title: "One", dependencies: [9] }] });
    const cwd = folderWith({
      ".taskmaster/tasks/tasks.json": tasks,
      ".beads/issues.jsonl":
        '{"id": "s-1", "title": "One", "dependencies": [{"depends_on_id": "s-9", "type": "blocks"}]}',
      "fixtures/tasks.json": tasks,
    });
    assert.deepEqual(filesIn(orchplan(["check", ".", "--format=json"], { cwd }).stdout), [
      ".beads/issues.jsonl",
      ".taskmaster/tasks/tasks.json",
    ]);
  });

  describe("a path that holds no list", () => {
    const cwd = folderWith({ "notes.md": "Nothing.\n", "tasks.md": list(scoped("a")), "docs/intro.md": "Nothing.\n" });
    const outcome = (...args) => {
      const { status, stderr } = orchplan(["check", ...args], { cwd });
      return [status, stderr.match(/^\S+(?= holds no task list: )/gm) ?? []];
    };

    it("is told what would make it one, if it is a file that was named alone", () => {
      assert.match(orchplan(["check", "notes.md"], { cwd }).stderr, /put the line "Use \$select:" directly above it/);
      assert.deepEqual(outcome("notes.md"), [0, ["notes.md"]]);
      assert.deepEqual(outcome("notes.md", "tasks.md"), [0, []]);
      assert.deepEqual(outcome("docs"), [0, []]);
    });

    it("fails under --require-list, unless it was merely found in a folder that holds one", () => {
      assert.deepEqual(outcome("--require-list", "notes.md", "tasks.md", "docs"), [1, ["notes.md", "docs"]]);
      assert.deepEqual(outcome("--require-list", "."), [0, []]);
    });
  });

  it("looks for paths in --root, else the git root, else the working directory", () => {
    const text = list("- Tidy lib/a.ts");
    const cwd = folderWith({ "repo/.git/HEAD": "", "repo/lib/a.ts": "", "repo/docs/tasks.md": text, "loose.md": text });
    const statuses = [["repo/docs/tasks.md"], ["loose.md"], ["loose.md", "--root", "repo"]].map(
      (args) => orchplan(["check", ...args], { cwd }).status,
    );
    assert.deepEqual(statuses, [0, 1, 0]);
  });

  it("reports the other files when one cannot be checked, and ends with 2", () => {
    const cwd = folderWith({ "a.md": faulty, "huge.md": list(task("a", `scope: x/${"{a,b}".repeat(40)}`)) });
    const { status, stdout, stderr } = orchplan(["check", "gone.md", "huge.md", "a.md", "--format", "json"], { cwd });
    assert.deepEqual([status, filesIn(stdout)], [2, ["huge.md", "a.md"]]);
    assert.match(
      stderr,
      /^orchplan: cannot read gone.md: no such file or directory\norchplan: huge.md:4: Past the limit of 1,000 paths.*\n$/,
    );
  });

  it("writes annotations for GitHub that a document cannot break out of", () => {
    const cwd = folderWith({ "a,b.md": list(scoped("a", "role: 100%0A::error::x")) });
    const { stdout } = orchplan(["check", "a,b.md", "--format", "github"], { cwd });
    assert.match(
      stdout,
      /^::warning file=a%2Cb.md,line=5,endLine=5,col=11,endColumn=26,title=unknown_role::"100%250a::error::x" is not[^\n]*\n$/,
    );
  });

  it("names files from the git root in annotations", () => {
    const cwd = join(folderWith({ ".git/HEAD": "", "docs/a.md": faulty }), "docs");
    assert.match(orchplan(["check", ".", "--format", "github"], { cwd }).stdout, /^::warning file=docs\/a.md,/);
  });

  for (const format of ["text", "json", "github", "sarif"]) {
    it(`lets no control character through as ${format}`, () => {
      const { stdout } = orchplan(["check", "-", "--format", format], {
        input: list(task("a\u001b[2J\u009b\u202e\u0007")),
      });
      assert.match(stdout, /u001b/);
      assert.doesNotMatch(stdout.replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
    });
  }

  const flattened = "Use $select:\r\n1. Café\r\n- scope: a\r\n";
  const mended = flattened.replace("- scope", "   - scope");
  const encodings = {
    "UTF-8": (text) => Buffer.from(text),
    "UTF-8 with a byte-order mark": (text) => Buffer.from(`\uFEFF${text}`),
    "UTF-16LE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
    "UTF-16BE": (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  };
  for (const [name, encode] of Object.entries(encodings)) {
    it(`--fix keeps ${name} and the line endings`, () => {
      const cwd = folderWith({ "a.md": encode(flattened) });
      assert.equal(orchplan(["check", "a.md", "--fix"], { cwd }).status, 0);
      assert.deepEqual([readFileSync(join(cwd, "a.md")), readdirSync(cwd)], [encode(mended), ["a.md"]]);
    });
  }

  it("--fix leaves a file alone that it could not write back whole", () => {
    const bytes = Buffer.from(flattened, "latin1");
    const cwd = folderWith({ "a.md": bytes });
    const { status, stderr } = orchplan(["check", "a.md", "--fix"], { cwd });
    assert.deepEqual([status, readFileSync(join(cwd, "a.md"))], [2, bytes]);
    assert.match(stderr, /not valid Unicode/);
  });

  if (process.platform !== "win32") {
    it("--fix writes through a link and keeps the mode", () => {
      const cwd = folderWith({ "real.md": flattened });
      chmodSync(join(cwd, "real.md"), 0o766);
      symlinkSync("real.md", join(cwd, "link.md"));
      orchplan(["check", "link.md", "--fix"], { cwd });
      const real = join(cwd, "real.md");
      assert.deepEqual(
        [readFileSync(real, "utf8"), statSync(real).mode & 0o777, lstatSync(join(cwd, "link.md")).isSymbolicLink()],
        [mended, 0o766, true],
      );
    });

    it("is not held up by a pipe or by links that loop", () => {
      const cwd = folderWith({ "docs/a.md": faulty });
      symlinkSync("..", join(cwd, "docs/up"));
      symlinkSync("self.md", join(cwd, "self.md"));
      execFileSync("mkfifo", [join(cwd, "pipe.md")]);
      const { status, stdout, stderr } = orchplan(["check", ".", "--format", "json"], { cwd });
      assert.deepEqual([status, filesIn(stdout)], [2, ["docs/a.md"]]);
      assert.match(
        stderr,
        /cannot read pipe.md: it is not a regular file\n.*cannot read self.md: too many symbolic links/,
      );
    });
  }
});
