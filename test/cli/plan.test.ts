import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text as readAll } from "node:stream/consumers";
import { parse } from "yaml";
import { version } from "../../package.json";
import { executable, orchplan } from "../support/cli";
import { folderWith } from "../support/scratch";
import { list, md, scoped, task } from "../support/engine";
import { assertValidPlan } from "../support/schema";

const cwd = folderWith({
  "two.md": `${list(scoped("a"))}\nLater:\n\n${list(scoped("b"), scoped("c"), scoped("d"))}`,
  "locked.md": list(task("api", "scope: src/**"), task("ui", "scope: src/ui"), scoped("docs", "depends_on: ui")),
  "prose.md": "Use $select:\nFirst some words.\n- A\n",
  "long.md": list(...Array.from({ length: 3000 }, (_, index) => scoped(`n${index}`))),
});
const run = (line, options = {}) => orchplan(line.split(" "), { cwd, ...options });
const wavesIn = (stdout) => assertValidPlan(parse(stdout)).waves.map((wave) => wave.tasks.join(" "));

describe("orchplan plan", () => {
  it("writes the plan alone to stdout, the same in YAML and JSON, and the trace to stderr", () => {
    const env = { SOURCE_DATE_EPOCH: "1893488400" };
    const [yaml, json] = [run("plan locked.md", { env }), run("plan locked.md --format json", { env })];
    assert.deepEqual(assertValidPlan(parse(yaml.stdout)), JSON.parse(json.stdout));
    assert.match(yaml.stdout, /^created_at: "2030-01-01T09:00:00Z"$/m);
    assert.match(yaml.stderr, /^- waves: 2 w1\[ui\]; w2\[api,docs\]$/m);
  });

  it("takes the first of several lists and says so", () => {
    const { stdout, stderr } = run("plan two.md");
    assert.deepEqual(wavesIn(stdout), ["a"]);
    assert.match(stderr, /two.md has 2 lists/);
  });

  it("takes --list, --cap and --max-tasks", () =>
    assert.deepEqual(wavesIn(run("plan two.md --list 2 --cap 1 --max-tasks 2").stdout), ["b", "c"]));

  it("keeps control characters as data, but out of the terminal", () => {
    const title = "a\u001b[2J\u007f\u009b\u202eb";
    for (const format of ["yaml", "json", "text"]) {
      const { stdout, stderr } = run(`plan - --format ${format}`, { input: list(`- ${title}\n  - id: ${title}`) });
      assert.doesNotMatch((stdout + stderr).replaceAll("\n", ""), /[\p{Cc}\u202e]/u);
      if (format !== "text") assert.equal(parse(stdout).tasks[0].title, title);
    }
  });

  it("ends quietly when the reader closes the pipe", async () => {
    const child = spawn(process.execPath, [executable, "plan", "long.md"], { cwd });
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([readAll(child.stderr), once(child, "close")]);
    assert.equal(status, 0);
    assert.doesNotMatch(stderr, /EPIPE|Error/);
  });
});

describe("orchplan explain", () => {
  it("explains one task", () => {
    assert.equal(
      run("explain locked.md api").stdout,
      md`
        3 tasks in 2 waves, the fewest possible; the widest has 2.
        Critical path: ui → docs

        api (wave 2): It was ready, but its "src/**" overlaps "src/ui" of "ui" in wave 1.
      `,
    );
  });

  it("gives both lock entries in JSON", () => {
    const { kind, task, entry, otherEntry } = JSON.parse(run("explain locked.md --format json").stdout).tasks[0].reason;
    assert.deepEqual([kind, task, entry, otherEntry], ["lock", "ui", "src/**", "src/ui"]);
  });
});

describe("orchplan", () => {
  it("has a version, and help that names its commands", () => {
    assert.deepEqual(run("--version"), { status: 0, stdout: `${version}\n`, stderr: "" });
    assert.match(run("--help").stdout, /check[^]*plan[^]*explain[^]*lsp/);
  });

  const refusals = {
    "plan prose.md": /not as a marker directly above a list/,
    "plan gone.md": /cannot read gone.md: no such file/,
    "plan .": /it is a folder/,
    "plan two.md --list 3": /no list 3: the document has 2 lists/,
    "plan two.md --cap 0": /--cap.*whole number from 1/,
    "plan two.md --format xml": /Allowed choices are yaml, json/,
    "plan two.md --root nowhere": /nowhere is not a folder/,
    "check two.md --fxi": /unknown option '--fxi'.*--fix/,
    "check - --fix": /not standard input/,
    "explain locked.md dosc": /No task has the id "dosc". Did you mean "docs"\?/,
  };
  for (const [line, cause] of Object.entries(refusals)) {
    it(`refuses "${line}" with one line and status 2`, () => {
      const { status, stdout, stderr } = run(line);
      assert.deepEqual([status, stdout, stderr.trimEnd().split("\n").length], [2, "", 1]);
      assert.match(stderr, cause);
    });
  }
});
