import fc from "fast-check";
import assert from "node:assert/strict";
import { editRulesOf, verify } from "../../../server/src/runner";
import { findConflict, locksOf } from "../../../server/src/planner/schedule/locks";
import { findTask } from "../../../server/src/planner/schedule/plan";
import { list, planOf, scoped, task, team } from "../../support/engine";

function verdict(text, id, paths, { rules = {}, ...options } = {}) {
  const plan = planOf(text, options);
  const meant = findTask(plan, id);
  const changes = paths.map((path) => ({ path, change: "modified" }));
  return verify(plan, meant, changes, { ...editRulesOf(plan, meant), ...rules });
}
const strays = (...args: Parameters<typeof verdict>) => verdict(...args).strays.map(({ path }) => path);
const withScope = (scope, id = "a") => task(id, `scope: [${scope.split("  ").map((entry) => `\`${entry}\``)}]`);

describe("a scope", () => {
  // The entries, two spaces apart; the files that are in it; the files that are not.
  const cases = [
    ["src/a.ts", ["src/a.ts"], ["src/a.tsx", "lib/src/a.ts", "src/a_ts"]],
    ["src/api", ["src/api", "src/api/deep/x.ts"], ["src/api-v2/x.ts", "src/api.ts"]],
    ["./src//api/  /docs  lib\\win", ["src/api/x", "docs/x", "lib/win/x"], ["src/x"]],
    ["src/**", ["src/x", "src/a/b/c", "src/.keep", "src/.hidden/x", "src/line\nbreak"], ["srcs/x", "x"]],
    ["src/**/*.ts", ["src/a.ts", "src/x/y/a.ts", "src/.a.ts"], ["src/a.css", "a.ts"]],
    ["src/*.ts", ["src/a.ts"], ["src/deep/a.ts"]],
    ["*.md", ["README.md"], ["docs/a.md"]],
    ["bin/export-*", ["bin/export-csv", "bin/export-csv/main.go"], ["bin/import"]],
    ["packages/*/test/", ["packages/a/test/x.ts"], ["packages/a/src/x.ts"]],
    ["src/{a,b/c}/**  v{1..2}.txt", ["src/a/x", "src/b/c/x", "v2.txt"], ["src/b/x", "v3.txt"]],
    ["log-[0-9].txt  ?.js", ["log-1.txt", "a.js"], ["log-a.txt", "ab.js"]],
    ["log-[!0-9].txt", ["log-a.txt"], ["log-1.txt"]],
    ["src/@(a|b).ts  lib/!(x).ts", ["src/b.ts", "lib/y.ts"], ["src/c.ts", "lib/x.ts"]],
    ["src/**  !src/gen  !**/*.snap", ["src/a.ts", "src/general.ts"], ["src/gen/a.ts", "src/x/a.snap"]],
    ["!src/gen/**  src", ["src/a.ts"], ["src/gen/a.ts"]],
    ["app/[id]/page.tsx", ["app/[id]/page.tsx"], ["app/[slug]/page.tsx", "app/[id]/layout.tsx"]],
    ["app/[[...slug]]/**  app/[user-id]/*.ts", ["app/[[...slug]]/a/b", "app/[user-id]/a.ts"], ["app/[slug]/a"]],
    [
      "app/(auth)/**  web/*/(shop)/[id]/**",
      ["app/(auth)/a", "web/x/(shop)/[id]/a"],
      ["app/auth/a", "web/x/shop/[id]/a"],
    ],
    [
      "routes/**/+page.*  routes/*/$id.*  c++/*",
      ["routes/a/+page.ts", "routes/a/$id.ts", "c++/x"],
      ["routes/a/page.ts"],
    ],
    ["{{name}}/src/**", ["{{name}}/src/a"], ["name/src/a"]],
    ["My Notes/*.md  café/**", ["my notes/A.MD", "cafe\u0301/x"], ["cafe/x"]],
    [".", ["a", ".github/b"], ["../a"]],
    ["**", ["a", ".github/b"], ["../a"]],
    ["../shared/**", ["../shared/a"], ["shared/a", "../other/a"]],
    ["db:users", [], ["db/users.sql"]],
  ];
  for (const [scope, inside, outside] of cases) {
    it(`of ${scope} holds what it names`, () => {
      const options = { rules: { isEnforced: true } };
      assert.deepEqual(strays(list(withScope(scope)), "a", [...inside, ...outside], options), outside);
    });
  }

  it("takes brackets as text alone where the project has such a folder", () => {
    const files = ["app/[id]/page.tsx"];
    assert.deepEqual(strays(list(withScope("app/[id]/**")), "a", [...files, "app/i/x"], { files }), ["app/i/x"]);
  });

  it("refuses a pattern that could take for ever", () => {
    assert.throws(() => strays(list(withScope(`${"*a".repeat(30)}b`)), "a", ["a".repeat(200)]), /limit of 8 wildcards/);
  });

  it("never shares a file with a scope that the planner runs beside it", () => {
    const name = fc.constantFrom("a", "A", "ab", "b", "[a]", "(a)", ".a");
    const pathOf = (segment) => fc.array(segment, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
    const entry = pathOf(fc.oneof(name, fc.constantFrom("*", "**", "a*", "{a,b}", "?", "[ab]", "@(a|b)")));
    const property = fc.property(
      entry,
      entry,
      fc.array(pathOf(name), { minLength: 30, maxLength: 30 }),
      (a, b, paths) => {
        const text = list(withScope(a), withScope(b, "b"));
        const [ours, theirs] = planOf(text).tasks.map((each) => locksOf(each, false));
        const allowed = verdict(text, "a", paths).allowed.map(({ path }) => path);
        return findConflict(ours, theirs) !== undefined || strays(text, "b", allowed).length === allowed.length;
      },
    );
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

describe("verify", () => {
  const text = list(
    team("web", [task("form", "scope: web/form/, !web/form/gen/"), scoped("side"), task("loose")], "scope: web/"),
    task("api", "scope: src/"),
    task("types", "scope: src/types.ts"),
  );
  const holders = (id, path, source = text) => verdict(source, id, [path]).strays[0].heldBy;

  it("names the tasks that hold a stray", () => {
    assert.deepEqual(holders("form", "src/types.ts"), ["api", "types"]);
    assert.deepEqual(holders("api", "web/form/a"), ["form"]);
    assert.deepEqual(holders("form", "web/form/gen/a"), ["web"]);
    assert.deepEqual(holders("api", "README.md"), []);
  });

  it("names no finished task", () => {
    const ticked = text.replace("\n", "\nskip_done: true\n").replace("Do types", "[x] Do types");
    assert.deepEqual(holders("form", "src/types.ts", ticked), ["api"]);
  });

  it("allows an orchestrator its subtasks' files, and a subtask without a scope its orchestrator's", () => {
    assert.deepEqual(strays(text, "web", ["web/a", "side/a", "src/a"]), ["src/a"]);
    assert.deepEqual(strays(text, "loose", ["web/a", "src/a"]), ["src/a"]);
  });

  it("keeps a subtask's exclusion in a scope that the orchestrator inherits", () => {
    assert.deepEqual(strays(list(team("o", [task("a", "scope: a/, !a/gen/")])), "o", ["a/x", "a/gen/x"]), ["a/gen/x"]);
  });

  it("keeps an orchestrator's exclusion in a scope that it inherits", () => {
    assert.deepEqual(strays(list(team("o", [scoped("a")], "scope: o/, !a/gen/")), "o", ["a/x", "a/gen/x"]), [
      "a/gen/x",
    ]);
  });

  it("judges a scope that nobody wrote as a run does, and names the files that it does not list", () => {
    for (const [item, cause] of [
      ["- Fix `src/a.ts`", 'The scope of "t-1" is only the paths that its text names'],
      ["- Tidy up", '"t-1" has no scope'],
    ]) {
      const { ok, warnings } = verdict(list(item), "t-1", ["src/b.ts"], { files: ["src/a.ts"] });
      const rest = 'so it may change any file that is not protected and that no running task holds, such as "src/b.ts"';
      assert.deepEqual([ok, warnings], [true, [`${cause}, ${rest}.`]]);
    }
  });

  it("takes a protected file for a stray unless the scope names it", () => {
    const paths = [".github/workflows/ci.yml", ".env.example"];
    for (const item of [task("a"), withScope("**")]) assert.deepEqual(strays(list(item), "a", paths), [paths[0]]);
    assert.deepEqual(strays(list(withScope(".github/workflows/*  .env.example")), "a", paths), []);
  });

  it("lets a lockfile follow its manifest", () => {
    assert.deepEqual(strays(list(withScope("package.json")), "a", ["package-lock.json", "uv.lock"]), ["uv.lock"]);
  });
});
