import assert from "node:assert/strict";
import { analysisOf, fixed, list, scoped, task, team, underlined, warningsOf, wavesOf } from "../../../support/engine";

const codesOf = (text, options) => analysisOf(text, options).findings.map(({ code }) => code);

describe("unread_item", () => {
  const after = (...lines) => ["Use $select:", "1. One", "   - scope: a/", ...lines, ""].join("\n");

  for (const [from, to] of Object.entries({ "**2. Two**": "2. **Two**", "2.Two": "2. Two", "### Two": "2. Two" }))
    it(`makes an item of ${from}`, () =>
      assert.equal(fixed(after(from, "   - scope: b/"), "unread_item"), after(to, "   - scope: b/")));

  it("reports numbers that go on below prose, an unindented key and subtasks that are no items", () => {
    assert.deepEqual(underlined(after("", "A remark.", "", "2. Two"), "unread_item"), ["2. Two"]);
    assert.deepEqual(underlined(after("depends_on: [x]"), "unread_item"), ["depends_on: [x]"]);
    assert.deepEqual(underlined(after("   - subtasks: [x, y]"), "unread_item"), ["- subtasks: [x, y]"]);
  });

  for (const rest of [
    "That is all.",
    "## 2. Notes",
    "**1. Notes**",
    "Scope: this plan covers the API only.",
    "Then:\n1. Ship",
    "Scope: backend only",
    "ID: SHOP-123",
    "Prerequisites: Node 20",
    "404: not found",
    "A. Smith wrote this.",
    "— Jane",
    "## Risks\n\n- Scope: creep",
  ])
    it(`lets ${JSON.stringify(rest)} end a list`, () => assert.deepEqual(codesOf(after("", rest)), []));

  for (const rest of ["scope: b", "Scope: src/b.ts", "Depends on: 1", "Blocked by: one", "### Two\n- scope: b/"])
    it(`reports ${JSON.stringify(rest)} after a blank line too`, () =>
      assert.equal(underlined(after("   - id: one", "", rest), "unread_item").length, 1));

  it("leaves a list under a heading to unmarked_list", () =>
    assert.deepEqual(codesOf(after("", "### Later", "- id: web", "  scope: web")), ["unmarked_list"]));
});

describe("a key that is not read as one", () => {
  const second = (...lines) => list(scoped("a"), scoped("b", ...lines));

  for (const line of ["depends on [a]", "depends_on = [a]", "blocked by [a]"])
    it(`gives "${line}" its colon`, () => {
      assert.deepEqual(codesOf(second(line)), ["unknown_key"]);
      assert.equal(fixed(second(line), "unknown_key"), second("depends_on: [a]"));
    });

  it("offers the dependency that a sentence states", () => {
    const words = "Start late, as this depends on a being there";
    assert.equal(fixed(second(words), "unread_dependency"), second("depends_on: a", words));
    assert.deepEqual(warningsOf(second("depends_on: [a]", words)), []);
    assert.deepEqual(underlined(second("depends_on: [a]", words), "unread_dependency"), []);
  });

  for (const line of [
    "Scope creep is a risk",
    "It needs a cache",
    "The size depends on the input",
    "Dependencies are pinned",
  ])
    it(`leaves "${line}" alone`, () => assert.deepEqual(codesOf(second(line)), []));

  for (const gap of ["", "- ", "  - ", " "])
    it(`parts a key from the scope that it joined with ${JSON.stringify(gap)}`, () => {
      const text = list(task("a", `scope: test/api.test.ts${gap}role: contract`));
      assert.deepEqual(warningsOf(text), ["invalid_value"]);
      assert.equal(fixed(text, "invalid_value"), list(task("a", "scope: test/api.test.ts", "role: contract")));
    });

  it("removes a doubled bracket, and locks the file meanwhile", () => {
    const text = (scope) => list(task("a", `scope: ${scope}`), task("b", "scope: src/new.ts"));
    assert.deepEqual([warningsOf(text("[src/new.ts]]")), wavesOf(text("[src/new.ts]]"))], [["invalid_value"], "a | b"]);
    assert.equal(fixed(text("[src/new.ts]]"), "invalid_value"), text("[src/new.ts]"));
  });
});

describe("unordered_read", () => {
  const writer = (...lines) => task("types", "scope: `src/types/*.ts`", ...lines);
  const reader = (...lines) => scoped("api", ...lines);

  for (const line of ["location: src/types/user.ts:10", "location: src/types", "It imports `src/types/user.ts`."])
    it(`offers the dependency for "${line}"`, () =>
      assert.equal(wavesOf(fixed(list(writer(), reader(line)), "unordered_read")), "types | api"));

  const reads = "location: src/types/user.ts";
  const quiet = {
    "a dependency through a third task": [writer(), scoped("c", "depends_on: types"), reader(reads, "depends_on: c")],
    "a dependency the other way": [writer("depends_on: api"), reader(reads)],
    "a dependency of its orchestrator": [writer(), team("all", [reader(reads)], "depends_on: types")],
    "a file that the glob leaves out": [writer(), reader("location: src/types/notes.md")],
    "a shared file": ["shared: src/types/*.ts", writer(), reader(reads)],
  };
  for (const [name, tasks] of Object.entries(quiet))
    it(`is not for ${name}`, () => assert.deepEqual(underlined(list(...tasks), "unordered_read"), []));
});

describe("markers, directives and comments", () => {
  const both = (marker) =>
    [marker, task("a", "scope: a/, package.json"), task("b", "scope: b/, package.json")].join("\n");

  for (const marker of ["Use $select:\nshared: package.json", "Use $select (cap: 2, shared: [`*.lock`, package.json])"])
    it(`shares a file under ${JSON.stringify(marker)}`, () =>
      assert.deepEqual([wavesOf(both(marker)), warningsOf(both(marker))], ["a b", []]));

  it("reports a shared that names no path", () =>
    assert.deepEqual(warningsOf(both("Use $select:\nshared: the manifest")), ["invalid_value"]));

  for (const line of [
    "Use $select to return the fields of a subscription plan:",
    "Use $select to get the properties of a plan:",
    "Use $select on the service plan endpoint:",
    "Use $select with parallel requests:",
    "Use $select to speed up requests made in parallel:",
    "Use $select to get the plan:",
    "Use $select on the user and plan resources:",
  ])
    it(`takes "${line}" for API documentation`, () =>
      assert.deepEqual(analysisOf(`${line}\n- name\n- price\n`).plans, []));

  it("takes a code with hyphens in a comment", () =>
    assert.deepEqual(codesOf(list("- One <!-- orchplan-disable missing-scope -->")), []));
});
