import fc from "fast-check";
import assert from "node:assert/strict";
import { Refusal } from "../../../../server/src/base/refusal";
import { analyze, ParseCache, plansUnder, reanalyze, workspaceInMemory } from "../../../../server/src/planner";
import { afterEdits, analysisIn, readFolder } from "../../../support/folderPlans";
import { seeded } from "../../../support/randomLists";

const PHASE = ".planning/phases/01-shop";
const folderFormats = {
  GSD: {
    folder: PHASE,
    id: (number) => `01-0${number}`,
    path: (id) => `${PHASE}/${id}-PLAN.md`,
    fields: () => ["type: execute", 'must_haves:\n  - "a "quote" too many"'],
    keys: ["depends_on", "files_modified"],
  },
  "Backlog.md": {
    folder: "backlog",
    id: (number) => `task-${number}`,
    path: (id) => `backlog/tasks/${id} - Part.md`,
    fields: (id) => [`id: ${id}`, "status: To Do", "assignee: [@me]"],
    keys: ["dependencies", "modified_files"],
  },
};

const listStyles = {
  brackets: (entries) => ` [${entries.join(", ")}]`,
  "brackets and a comment": (entries) => `   [ ${entries.join(" ,")} ]  # so far`,
  wrapped: (entries) => `\n  [${entries.map((entry) => `\n    ${entry},`).join("")}\n  ]`,
  bullets: (entries) => entries.map((entry) => `\n  - ${entry}`).join(""),
  "flat bullets with comments": (entries) => entries.map((entry) => `\n- ${entry} # why`).join(""),
  "one value": (entries) => (entries.length === 1 ? ` ${entries[0]}` : ` [${entries}]`),
};

const styles = fc.record({
  list: fc.constantFrom(...Object.keys(listStyles)),
  quote: fc.constantFrom("", '"', "'"),
  lineBreak: fc.constantFrom("\n", "\r\n", "\r"),
  isReversed: fc.boolean(),
});

const drafts = fc.array(
  fc.record({ needs: fc.subarray([1, 2, 3, 4]), files: fc.subarray(["a.py", "src/b.py", "docs"]), style: styles }),
  { minLength: 2, maxLength: 4 },
);

function write({ id, path, fields, keys }, tasks) {
  const files = tasks.map(({ needs, files, style: { list, quote, lineBreak, isReversed } }, index) => {
    const lists = [needs.map(id), files].map(
      (entries, which) => `${keys[which]}:${listStyles[list](entries.map((entry) => quote + entry + quote))}`,
    );
    const lines = [...fields(id(index + 1)), ...lists];
    const text = ["---", ...(isReversed ? lines.reverse() : lines), "---", ""].join("\n");
    return [path(id(index + 1)), text.replaceAll("\n", lineBreak)];
  });
  return Object.fromEntries(files);
}

const contentOf = (files, { folder }) =>
  analysisIn(files, folder).plans[0].tasks.map(({ dependsOn, scope }) => ({
    needs: dependsOn.map(({ token }) => token.value),
    files: scope.entries.map(({ path }) => path),
  }));

for (const [label, format] of Object.entries(folderFormats)) {
  describe(`on untidy folders of ${label}`, () => {
    const meantBy = (tasks) => tasks.map(({ needs, files }) => ({ needs: needs.map(format.id), files }));

    it("every dependency and file is read, however it is written", () =>
      fc.assert(
        fc.property(drafts, (tasks) => assert.deepEqual(contentOf(write(format, tasks), format), meantBy(tasks))),
        seeded(60),
      ));

    it("a dependency under another key, or a repeated one, is read or has a finding", () => {
      const keys = ["depends_on", "Depends-On", "dependsOn", "depends on", "dependencies", "deps", "blocked_by"];
      const [first, second] = [1, 2].map(format.id);
      const file = (id, ...lines) => [format.path(id), ["---", ...format.fields(id), ...lines, "---", ""].join("\n")];
      fc.assert(
        fc.property(fc.constantFrom(...keys), styles, fc.boolean(), (key, { list }, isRepeated) => {
          const lines = [`${key}:${listStyles[list]([first])}`, ...(isRepeated ? [`${key}: []`] : [])];
          const files = Object.fromEntries([file(first), file(second, ...lines)]);
          const { plan, findings } = readFolder(files, format.folder);
          assert.equal(plan.tasks[1].dependsOn.length + findings.length, 1);
        }),
        seeded(30),
      );
    });

    it("adding or removing dependencies changes those and nothing else", () =>
      fc.assert(
        fc.property(drafts, fc.subarray([1, 2, 3, 4]), ([first, ...rest], gone) => {
          const files = write(format, [first, ...rest]);
          const analysis = analysisIn(files, format.folder);
          const [{ list, tasks }] = analysis.plans;
          const { source } = tasks[0];
          const assertGives = (edits, needs) =>
            assert.deepEqual(
              contentOf(afterEdits(files, analysis, edits), format),
              meantBy([{ ...first, needs }, ...rest]),
            );
          assertGives(list.editor.addDependency(source, format.id(9)), [...first.needs, 9]);
          const references = source.dependsOn.filter(({ value }) => gone.map(format.id).includes(value));
          assertGives(
            list.editor.removeDependencies(source, references),
            first.needs.filter((need) => !gone.includes(need)),
          );
        }),
        seeded(40),
      ));
  });
}

describe("a plan over many files", () => {
  const { path } = folderFormats.GSD;
  const files = {
    [path("01-01")]: "---\nfiles_modified: [a.py]\n---\n",
    [path("01-02")]: "---\ndepends_on: [01-01]\n---\n",
  };
  const workspace = workspaceInMemory(new Map(Object.entries(files)));

  it("takes the document's text over the workspace's, and a document that is not saved yet", () => {
    const cyclic = analyze("---\ndepends_on: [01-02]\n---\n", { path: path("01-01"), workspace });
    assert.ok(cyclic.findings.some(({ code }) => code === "cycle"));
    assert.equal(analyze("", { path: path("01-03"), workspace }).plans[0].tasks.length, 3);
  });

  it("is the same through a cache, after an edit too", () => {
    const analysis = analyze("", { path: PHASE, workspace, cache: new ParseCache() });
    const [reference] = analysis.plans[0].tasks[1].source.dependsOn;
    const edited = reanalyze(analysis, [{ ...reference, text: "01-09" }]);
    assert.deepEqual([analysis.findings, edited.findings.map(({ code }) => code)], [[], ["unknown_deps"]]);
  });

  it("reports a member that cannot be read, and plans the others", () => {
    const read = (name) => {
      if (name === path("01-02")) throw new Refusal("cannot read it: permission denied");
      return workspace.read(name);
    };
    const { findings, waves } = readFolder(files, PHASE, { workspace: { ...workspace, read } });
    assert.deepEqual([findings, waves], [["01-02-PLAN.md invalid_syntax: "], "01-01"]);
  });

  it("is found once by the walker, which leaves out what cannot be a plan", async () => {
    const others = {
      "backlog/tasks/note-1.md": "# No front matter\n",
      "backlog/tasks/task-1.md": "---\nid: task-1\nstatus: To Do\n---\n",
      "web/backlog/tasks/note-1.md": "# No front matter\n",
      "package.json": "{}",
    };
    const texts = Object.entries({ ...files, ...others }).map(([name, text]) => [`/p/${name}`, text]);
    const found = [];
    for await (const each of plansUnder("/p", workspaceInMemory(new Map(texts)))) found.push(each);
    assert.deepEqual(found, [`/p/${PHASE}`, "/p/backlog", "/p/web/backlog/tasks/note-1.md"]);
  });
});
