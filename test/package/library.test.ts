import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectWithPackage } from "../support/installed";
import { fencedBlocks, projectFile } from "../support/markdown";

const [EXAMPLE] = fencedBlocks(projectFile("docs/agents.md"), "ts");

const TYPED = `import { check, plan } from "orchplan";
import type { CheckOptions, Diagnostic, OrchPlan, PlannedTask, PlanOptions, UnscheduledTask, Wave } from "orchplan";
const where: CheckOptions = { path: "tasks.md" };
const options: PlanOptions = { ...where, cap: "auto" };
const result: OrchPlan = plan("", options);
export const parts: [Diagnostic[], PlannedTask[], Wave[], UnscheduledTask[]?] = [check("", where), result.tasks, result.waves, result.unscheduled];
// @ts-expect-error A cap is a number or "auto".
plan("", { cap: "many" });
// @ts-expect-error The results are typed.
result.tasks[0].wave;
`;

describe("the installed library", function () {
  this.timeout(900_000);
  let project;
  before(() => (project = projectWithPackage()));

  function run(file, source, ...args) {
    writeFileSync(join(project, file), source);
    const { status, stdout, stderr } = spawnSync(process.execPath, [...args, file], { cwd: project, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  it("prints what the manual's example says", () => {
    const promised = [...EXAMPLE.matchAll(/; \/\/ (.*\n)/g)].map((match) => match[1]).join("");
    assert.equal(run("example.mjs", EXAMPLE), promised);
  });

  it("exports two functions and the schema", () => {
    const source = `import { createRequire } from "node:module";
      const { title } = createRequire(import.meta.url)("orchplan/schemas/orchplan.schema.json");
      console.log(Object.keys(await import("orchplan")).join(), title);`;
    assert.equal(run("exports.mjs", source), "check,plan OrchPlan v1\n");
  });

  for (const [module, resolution] of [
    ["nodenext", "nodenext"],
    ["preserve", "bundler"],
  ]) {
    it(`has types that need no other package, with ${resolution} resolution`, () => {
      const flags = ["--noEmit", "--strict", "--lib", "es2020", "--module", module, "--moduleResolution", resolution];
      assert.equal(run("typed.mts", TYPED, require.resolve("typescript/bin/tsc"), ...flags), "");
    });
  }

  it("publishes no internal type", () => {
    const files = readdirSync(join(project, "node_modules/orchplan/dist/types"), { recursive: true, encoding: "utf8" });
    assert.deepEqual(
      files
        .filter((file) => /\.[cm]?ts$/.test(file))
        .map((file) => file.replaceAll("\\", "/"))
        .sort(),
      ["hosts/library/types.d.ts", "index.d.ts", "protocol/diagnostic.d.ts", "protocol/orchPlan.d.ts"],
    );
  });
});
