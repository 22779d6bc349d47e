import assert from "node:assert/strict";
import { commands, Uri, workspace, type WorkspaceEdit } from "vscode";
import {
  applyFix,
  diagnosticsOf,
  eventually,
  expectCodes,
  expectText,
  hoverAt,
  lensOf,
  openFile,
  rangeOf,
  replaceText,
  writeFiles,
} from "../support/editor/api";
import { useScreen } from "../support/editor/screen";
import { filesOf, gsdPlan } from "../support/planFixtures";

const START = `Use $select to plan:
1. Define the format.
   - id: format
   - scope: [docs/format.md]
2. Write the exporter.
   - id: exporter
   - scope: [src/export.ts]
3. Write the guide.
`;

// What follows START, what the warning says, the fix chosen and the resulting text.
const FAULTS = {
  duplicate_id: {
    typed: "   - scope: [guide.md]\n   - id: exporter\n",
    says: /"exporter" already belongs to/,
    fix: /Make the id unique/,
    fixed: "   - scope: [guide.md]\n   - id: exporter-2\n",
  },
  unknown_deps: {
    typed: "   - scope: [guide.md]\n   - depends_on: [fromat]\n",
    says: /No task has the id "fromat"/,
    fix: /"format"/,
    fixed: "   - scope: [guide.md]\n   - depends_on: [format]\n",
  },
  missing_scope: {
    typed: "   - location: [guide.md]\n",
    says: /has no scope/,
    fix: /Add scope: guide\.md/,
    fixed: "   - scope: [guide.md]\n   - location: [guide.md]\n",
  },
  orchestrator_without_subtasks: {
    typed: "   - scope: [guide.md]\n   - agent: orchestrator\n",
    says: /no subtasks/,
    fix: /Make it a worker/,
    fixed: "   - scope: [guide.md]\n   - agent: worker\n",
  },
};

const warningsOf = (uri: Uri) => diagnosticsOf(uri).filter(({ severity }) => severity <= 1);

/** Waits for the warning, applies a fix where it is underlined, and waits until no warning is left. */
async function mend(document, code: string, says: RegExp, fix: RegExp) {
  const { range } = await eventually(
    () =>
      warningsOf(document.uri).find((each) => each.code["value"] === code && says.test(each.message)) ??
      assert.fail(JSON.stringify(diagnosticsOf(document.uri))),
  );
  await applyFix(document, range.start, fix);
  await eventually(() => assert.deepEqual(warningsOf(document.uri), []));
}

async function rename(document, part: string, newName: string) {
  const { start } = rangeOf(document, part);
  const edit = await commands.executeCommand<WorkspaceEdit>(
    "vscode.executeDocumentRenameProvider",
    document.uri,
    start,
    newName,
  );
  await workspace.applyEdit(edit);
}

describe("editing a list", () => {
  const screen = useScreen();

  for (const [code, { typed, says, fix, fixed }] of Object.entries(FAULTS))
    it(`underlines ${code} once it is typed, and its fix removes it`, async () => {
      const { document } = await openFile(`${code}.md`, START);
      await replaceText(document, "guide.\n", `guide.\n${typed}`);
      await mend(document, code, says, fix);
      await expectText(document, START + fixed);
    });

  it("renames an id from a reference that markdown would take for a link", async () => {
    const text = `${START}   - depends_on: [format]\n`;
    const { document } = await openFile("rename.md", text);
    await lensOf(document, /Preview/);
    await rename(document, "ormat]", "schema");
    await expectText(document, text.replace("id: format", "id: schema").replace("[format]", "[schema]"));
  });

  it("counts only the tasks that can be scheduled", async () => {
    const { document } = await openFile("stranded.md", START);
    await lensOf(document, /^3 tasks/);
    await replaceText(document, "guide.\n", "guide.\n   - depends_on: nowhere\n");
    await lensOf(document, /2 of 3 tasks/);
  });

  it("turns a checklist with phases into one plan, and says what changed", async () => {
    const { document } = await openFile(
      "todo.md",
      "## Phase 1\n- [ ] A\n\n## Phase 2\n- [ ] B\n\n## Phase 3\n- [ ] C\n",
    );
    const applied = applyFix(document, rangeOf(document, "A").start, /Turn into a \$select list/);
    (await screen.notification(/3 phases run in the order of the file/)).answer();
    await applied;
    await lensOf(document, /3 waves/);
  });
});

describe("editing another tool's plan", () => {
  it("fixes, explains and renames an id among task headings", async () => {
    const plan = (first, reference) =>
      `### Task ${first}: Model\nFiles: src/a.py\n### Task 2: View\nFiles: src/b.py\nDepends on: Task ${reference}\n`;
    const { document } = await openFile("docs/plans/export.md", plan("C1", "C11"));
    await mend(document, "unknown_deps", /c11/i, /"c1"/i);
    await expectText(document, plan("C1", "C1"));
    await hoverAt(document, "1\n", /Model.*Unlocks/s);
    await rename(document, "1\n", "1");
    await expectText(document, plan("1", "1"));
  });

  it("fixes a parallel conflict of spec-kit in place", async () => {
    const text = `# Tasks: Orders

## Phase 1: Foundation

- [ ] T001 [P] Add the order model in src/models.py
- [ ] T002 [P] Add the mailer in src/mail.py
- [ ] T003 [P] Add the refund model in src/models.py
`;
    const { document } = await openFile("specs/001-orders/tasks.md", text);
    await mend(document, "parallel_conflict", /T003 and T001 are both marked \[P\]/, /Drop the \[P\] of T003/);
    await expectText(document, text.replace("T003 [P]", "T003"));
    await lensOf(document, /3 tasks · 2 waves · Preview/);
  });

  it("edits every GSD plan that must move with one fix", async () => {
    const pathOf = (id) => `orders/.planning/phases/01-orders/${id}-PLAN.md`;
    const plan = (wave, after, file) =>
      `---\nwave: ${wave}\ndepends_on: [${after}]\nfiles_modified: [${file}]\n---\n<objective>\nAdd ${file}.\n</objective>\n`;
    await writeFiles({
      [pathOf("01-01")]: plan(1, "", "src/models.py"),
      [pathOf("01-03")]: plan(2, "01-02", "src/page.py"),
    });
    const { document } = await openFile(pathOf("01-02"), plan(1, "", "src/models.py"));
    await lensOf(document, /3 tasks/);
    await mend(document, "parallel_conflict", /01-02 and 01-01 are both in wave 1/, /Make 01-02 depend on 01-01/);
    await expectText(document, plan(2, '"01-01"', "src/models.py"));
    const later = await workspace.openTextDocument(Uri.joinPath(document.uri, "../01-03-PLAN.md"));
    await expectText(later, plan(3, "01-02", "src/page.py"));
  });

  describe("over many files", () => {
    const [first, second] = [gsdPlan("01-01"), gsdPlan("01-02")];
    const third = gsdPlan("01-03", { wave: 2, dependsOn: ["01-01"] });
    before(() => writeFiles(filesOf(first, second, third)));

    it("shows in a closed file what an unsaved edit of another does to it", async () => {
      const { document } = await openFile(first.path, first.text);
      const closed = Uri.joinPath(document.uri, "../01-02-PLAN.md");
      await lensOf(document, /3 tasks · 2 waves · Preview/);
      await replaceText(document, "01-01.ts", "01-02.ts");
      await expectCodes(closed, ["parallel_conflict"]);
      await commands.executeCommand("workbench.action.files.revert");
      await expectCodes(closed, []);
    });

    it("goes to the definition of a dependency", async () => {
      const { document } = await openFile(third.path, third.text);
      await lensOf(document, /3 tasks/);
      const { start } = rangeOf(document, "01-01");
      const [place] = await commands.executeCommand<never[]>("vscode.executeDefinitionProvider", document.uri, start);
      assert.match((place["targetUri"] ?? place["uri"]).path, /01-01-PLAN\.md$/);
    });
  });
});
