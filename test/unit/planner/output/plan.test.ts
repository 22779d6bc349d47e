import assert from "node:assert/strict";
import { parse } from "yaml";
import { planTable } from "../../../../server/src/planner/output/table";
import { decisionTrace } from "../../../../server/src/planner/output/trace";
import { toYaml } from "../../../../server/src/planner/output/yaml";
import { list, md, orchPlanOf, planOf, scoped, task, team } from "../../../support/engine";

const text = list(
  task("api", "role: Contract", "scope: ./src/{a,b}/**", "workstream: Core", "related_to: docs, ui"),
  team("ui", [scoped("form"), scoped("nav", "depends_on: form")], "depends_on: api"),
  scoped("docs", "depends_on: reviw"),
);

describe("a plan's outputs", () => {
  it("YAML has the fixed order of keys and a layout that can be scanned by lines", () => {
    assert.equal(
      toYaml(orchPlanOf(text)),
      md`
        schema_version: 1
        kind: OrchPlan
        created_at: "1970-01-01T00:00:00Z"
        source:
          kind: list
          locator: "tasks.md:1"
        cap: auto
        tasks:
          - id: api
            title: "Do api"
            workstream: "Core"
            role: contract
            agent: worker
            scope:
              - "src/{a,b}/**"
            depends_on: []
            related_to: [ui]
            subtasks: []
          - id: ui
            title: "Do ui"
            agent: orchestrator
            scope: ["form", "nav"]
            depends_on: [api]
            subtasks:
              - id: form
                title: "Do form"
                agent: worker
                scope: ["form"]
                depends_on: []
                subtasks: []
              - id: nav
                title: "Do nav"
                agent: worker
                scope: ["nav"]
                depends_on: [form]
                subtasks: []
            waves:
              - id: w1
                tasks: [form]
              - id: w2
                tasks: [nav]
        waves:
          - id: w1
            tasks: [api]
          - id: w2
            tasks: [ui]
        integration:
          boundary: patch-first
          order: [api, ui]
          conflict_policy: rebase-author
        unscheduled:
          - id: docs
            title: "Do docs"
            reason: unknown_deps
            agent: worker
            scope: ["docs"]
            depends_on: [reviw]
            subtasks: []
        warnings:
          - "unknown_deps: [reviw]"
          - "inferred_scope: [ui]"
      `,
    );
  });

  it("odd ids survive YAML 1.2 and 1.1", () => {
    const ids = [
      "__proto__",
      "constructor",
      "no",
      "y",
      "on",
      "1e3",
      "e3",
      "null",
      "~",
      "12:30",
      "0x1f",
      "2030-01-01",
      "a: b",
      "a #b",
      "*a",
      "日本語",
    ];
    const plan = orchPlanOf(
      list(...ids.map((id, index) => task(id, `scope: s${index}`, `depends_on: "${ids[index - 1] ?? ""}"`))),
    );
    assert.deepEqual(plan.integration.order, ids);
    for (const version of ["1.2", "1.1"]) assert.deepEqual(parse(toYaml(plan), { version }), plan);
  });

  it("the trace counts, picks and names the repairs", () => {
    assert.equal(
      decisionTrace(planOf(text), "tasks.md:1"),
      md`
        Decision Trace
        - source: list (tasks.md:1)
        - mode: both (max_tasks: auto)
        - triage: none
        - claim: none
        - counts: leaf=4 ready=1 blocked=2 in_progress=0
        - fanout_possible: 1
        - fanout_selected: 1
        - fanout_left_on_table: 0
        - pick: api (wave 1, contract, unlocks 1)
        - next2: ui (wave 2)
        - waves: 2 w1[api]; w2[ui]
        - review: warn
        - warnings: 2 [unknown_deps, inferred_scope]
        - auto_fix: 2 [scope_normalize, scope_infer]
      `,
    );
  });

  it("the table lines up wide characters and nests subtasks", () => {
    assert.equal(
      planTable(planOf(text.replace("Do api", "接口定义"))) + "\n",
      md`
        Wave  Task    Title     Scope         Waits for
        1     api     接口定义  src/{a,b}/**
        2     ui      Do ui     form, nav     api
        2.1     form  Do form   form
        2.2     nav   Do nav    nav           form

        Not scheduled:
          docs: It depends on "reviw", which no task has as its id.

        2 of 3 tasks in 2 waves, the fewest possible; the widest has 1.
      `,
    );
  });
});
