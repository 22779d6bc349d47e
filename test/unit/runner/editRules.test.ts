import assert from "node:assert/strict";
import { claimVerdict, isInWrittenScope, judgeChanges, strayFinder } from "../../../server/src/runner/editRules";
import { editRulesOf, holdersOf } from "../../../server/src/runner/scopes";
import { list, planOf, scoped, task } from "../../support/engine";

function judging(scope, { claims = [], strictScope = false, root = "", ...options } = {}) {
  const plan = planOf(list(scope ? task("a", `scope: [${scope}]`) : task("a"), scoped("b")), options);
  const paths = { planFiles: ["docs/tasks.md"], root, fromRoot: (path) => path };
  const rules = editRulesOf(plan, plan.tasks[0], paths, { claims, strictScope });
  return {
    plan,
    strays: (...changed) => judgeChanges(rules, plan.files, changed).strays.map(({ path }) => path),
    needPerson: (...changed) => judgeChanges(rules, plan.files, changed).needPerson,
    strayAt: strayFinder(rules, plan.files),
    verdict: (path) => claimVerdict(rules, plan.files, path),
    isWritten: (path) => isInWrittenScope(rules, plan.files, path),
  };
}

const PROTECTED = [
  "docs/tasks.md",
  ".orchplan.json",
  ".worktreeinclude",
  ".github/workflows/ci.yml",
  ".gitlab-ci.yml",
  ".husky/pre-commit",
  ".pre-commit-config.yaml",
  ".claude/settings.json",
  "web/.Codex/config.toml",
  ".gemini/settings.json",
  ".mcp.json",
  ".env",
  "api/.env.local",
  ".envrc",
];

describe("a lockfile", () => {
  it("may change where its manifest may", () => {
    assert.deepEqual(judging("pyproject.toml").strays("uv.lock", "yarn.lock", "api/uv.lock"), [
      "yarn.lock",
      "api/uv.lock",
    ]);
    assert.deepEqual(judging("src/", { shared: ["package.json"] }).strays("package-lock.json"), []);
    assert.deepEqual(judging("src/", { claims: ["go.mod"] }).strays("go.sum"), []);
  });

  it("follows the manifests of a workspace", () => {
    assert.deepEqual(judging("web/package.json").strays("pnpm-lock.yaml"), []);
    assert.deepEqual(judging("`crates/a/**`", { files: ["crates/a/Cargo.toml"] }).strays("Cargo.lock"), []);
    assert.deepEqual(judging("`crates/**`").strays("Cargo.lock", "crates/new/Cargo.toml"), []);
  });

  it("is a stray if its manifest is one, or if the scope excludes it", () => {
    assert.deepEqual(judging("src/").strays("package.json", "yarn.lock"), ["package.json", "yarn.lock"]);
    assert.deepEqual(judging("package.json, `!yarn.lock`").strays("yarn.lock"), ["yarn.lock"]);
  });
});

describe("a protected file", () => {
  it("needs a person under a narrow scope, a wide one and none, and is then no stray", () => {
    for (const scope of ["src/", "`**`", "docs/, api/, web/", undefined]) {
      assert.deepEqual(judging(scope).needPerson(...PROTECTED), PROTECTED, scope);
      assert.deepEqual(judging(scope).strays(...PROTECTED), []);
    }
    assert.match(judging("src/").strayAt(".env").text, /a person must allow/);
  });

  it("is free where the scope, or a grant, names it", () => {
    for (const path of PROTECTED) {
      assert.equal(judging(`\`${path}\``).strayAt(path), undefined, path);
      assert.equal(judging("src/", { claims: [path] }).strayAt(path), undefined, path);
    }
    for (const scope of ["`.github/**`", ".github/workflows", "`.github/workflows/{ci,cd}.yml`"])
      assert.equal(judging(scope).strayAt(".github/workflows/ci.yml"), undefined, scope);
  });

  it("is not unlocked by a claim of a folder or a pattern around it", () => {
    const { needPerson, verdict } = judging("src/", { claims: ["api", "docs/*.md"] });
    assert.deepEqual(needPerson("api/.env", "docs/tasks.md", "api/a.ts"), ["api/.env", "docs/tasks.md"]);
    for (const claim of [".github", ".github/**", "web/.env*", "web/{a,.env}", ".claude"])
      assert.equal(verdict(claim), "person", claim);
  });

  it("is none of the files that only look alike", () => {
    const paths = ["AGENTS.md", "CLAUDE.md", ".env.example", ".env.local.sample", "src/env.ts", ".github/CODEOWNERS"];
    assert.deepEqual(judging(undefined).needPerson(...paths), []);
  });

  it("is also what the project lists", () => {
    const options = { protected: ["db/migrations/**"] };
    assert.deepEqual(judging("db/", options).needPerson("db/migrations/1.sql", "db/a.sql"), ["db/migrations/1.sql"]);
    assert.deepEqual(judging("db/migrations/", options).needPerson("db/migrations/1.sql"), []);
  });
});

describe("a claim", () => {
  it("is granted for any ordinary file, held or not, and needs a person under --strict-scope", () => {
    const verdicts = (options) => ["src/a.ts", "README.md", "b/x.ts", ".env"].map(judging("src/", options).verdict);
    assert.deepEqual(verdicts({}), ["own", "granted", "granted", "person"]);
    assert.deepEqual(verdicts({ strictScope: true }), ["own", "person", "person", "person"]);
  });

  it("is refused outside the repository, in .git, and for everything", () => {
    const { verdict } = judging("src/");
    for (const claim of [
      "../x",
      "/etc/hosts",
      "C:\\x",
      "~/.ssh",
      ".git/config",
      "a/.GIT/x",
      ".",
      "**",
      "*.*",
      "{a,**}",
      "a/..",
      "!a",
      "",
    ])
      assert.equal(verdict(claim), "refused", claim);
    assert.deepEqual(["../x", "..", "../**", "../../x"].map(judging("src/", { root: "app" }).verdict), [
      "granted",
      "refused",
      "refused",
      "refused",
    ]);
  });

  it("becomes part of the written scope", () => {
    const { strays, isWritten } = judging("src/", { claims: ["README.md"], shared: ["index.ts"] });
    assert.deepEqual(strays("readme.md", "scratch.txt"), ["scratch.txt"]);
    assert.deepEqual(["src/a", "README.md", "index.ts", "x"].filter(isWritten), ["src/a", "README.md"]);
    assert.equal(judging(undefined).isWritten("x"), false);
  });

  it("knows who holds the file", () => {
    const { plan } = judging("src/");
    assert.deepEqual(
      holdersOf(plan, "B/x.ts").map(({ id }) => id),
      ["b"],
    );
  });
});
