import assert from "node:assert/strict";
import { analyze, workspaceInMemory } from "../../../server/src/planner";
import { analysisOf, planOf } from "../../support/engine";
import { tasksOf, writers } from "../../support/largePlans";

describe("limits", () => {
  for (const kind of ["gsd", "backlog-md"])
    it(`refuse a folder of too many tasks of ${kind} before its files are read`, () => {
      const { path, filesOf } = writers[kind];
      const texts = filesOf(tasksOf(20_001));
      const namesIn = (folder) =>
        Object.keys(texts).flatMap((each) => (each.startsWith(`${folder}/`) ? each.slice(folder.length + 1) : []));
      let reads = 0;
      const workspace = { list: namesIn, read: (each) => (reads++, texts[each]) };
      assert.match(analyze("", { path, workspace }).refusal.message, /20,000 tasks/);
      assert.ok(reads <= 100, `${reads} files were read`);
    });

  it("keep a large phase cheap: its folder is not listed again for each plan", () => {
    const { path, filesOf } = writers.gsd;
    const listingsFor = (count) => {
      const { read, list } = workspaceInMemory(new Map(Object.entries(filesOf(tasksOf(count)))));
      let listings = 0;
      analyze("", { path, workspace: { read, list: (folder) => (listings++, list(folder)) } });
      return listings;
    };
    assert.equal(listingsFor(30), listingsFor(3));
  });

  it("count the paths of a plan before any is looked up", () => {
    const { path, filesOf } = writers.ralph;
    const [task] = JSON.parse(filesOf(tasksOf(1))[path]).userStories;
    const filesToCreate = Array.from({ length: 200_001 }, (_, index) => `${index}.ts`);
    const untouched = new Proxy({}, { get: () => () => assert.fail("the project was asked") });
    const text = JSON.stringify({ userStories: [{ ...task, filesToCreate }] });
    assert.match(analyze(text, { path, files: untouched }).refusal.message, /200,000 locked paths/);
  });

  it("count the tasks of all of Task Master's tags, and their subtasks", () => {
    const tag = { tasks: [{ id: 1, title: "One", subtasks: Array(10_000).fill("Step") }] };
    const { refusal } = analysisOf(JSON.stringify({ a: tag, b: tag }), { path: writers["task-master"].path });
    assert.match(refusal.message, /20,000 tasks/);
  });

  it("let Cursor's todos be longer than one piece of YAML, and each keeps its place", () => {
    const { path, filesOf } = writers.cursor;
    const make = (number) => ({ files: [`${"folder/".repeat(100)}${number}.ts`], needs: number > 1 ? [1] : [] });
    const text = filesOf(tasksOf(150, make))[path];
    const written = planOf(text, { path }).tasks.map(({ source: { id } }) => text.slice(id.start, id.end));
    assert.ok(text.length > 100_000);
    assert.deepEqual(
      written,
      tasksOf(150).map(({ number }) => `t${number}`),
    );
  });
});
