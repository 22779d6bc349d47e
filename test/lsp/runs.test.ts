import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { programPath } from "../../server/src/hosts/node/programPath";
import { eventually } from "../support/eventually";
import { gitEnv } from "../support/git";
import { richClient, startServer } from "../support/lsp";
import { INDEX, item, lines, listOf, needingShell, shopWith, TASKS, WORK } from "../support/runs";
import { folderWith } from "../support/scratch";

const RUN_CODES = ["merge_conflict", "outside_scope", "task_question", "granted_claim"];

needingShell.describe("a run in the language server", () => {
  let server;
  afterEach(() => server.stop());

  /** An editor that knows nothing of OrchPlan, unless `experimental` says so, with the plan open. */
  async function edit(checkout, { experimental = undefined, env = {} } = {}) {
    const params = {
      rootUri: URI.file(checkout.path).toString(),
      capabilities: { ...richClient, experimental },
    };
    server = await startServer(params, { env: { ...process.env, ...gitEnv, ...env } });
    const uri = URI.file(join(checkout.path, "tasks.md")).toString();
    let text = checkout.read("tasks.md");
    await server.write(uri, text);
    const shown = () =>
      server.published.findLast((each) => each.uri === uri).diagnostics.filter(({ code }) => RUN_CODES.includes(code));
    const fixes = async ({ range }) =>
      (await server.request("textDocument/codeAction", {
        textDocument: { uri },
        range,
        context: { diagnostics: [], only: ["quickfix"] },
      })) ?? [];
    return {
      uri,
      shown,
      type: (typed) => server.write(uri, (text = typed)),
      save: () => checkout.write({ "tasks.md": text }),
      titles: async (diagnostic) =>
        (await fixes(diagnostic))
          .filter(({ diagnostics }) => diagnostics?.[0].code === diagnostic.code)
          .map(({ title }) => title),
      async fix(diagnostic, title) {
        const { edit } = (await fixes(diagnostic)).find((each) => title.test(each.title));
        text = TextDocument.applyEdits(TextDocument.create(uri, "", 0, text), edit.documentChanges[0].edits);
        await server.write(uri, text);
        return text;
      },
      /** Waits until the diagnostics of the run are these, each as "line code". */
      shows: (...expected) =>
        eventually(() => {
          assert.deepEqual(
            shown().map(({ range, code }) => `${range.start.line + 1} ${code}`),
            expected,
          );
          return shown();
        }),
    };
  }

  it("shows a conflict on both tasks while it lasts, and then on the one that is left to land", async () => {
    const shop = shopWith();
    const editor = await edit(shop);
    const { csv, pdf } = shop.start();
    csv.write({ "index.txt": INDEX.replace("a", "csv") });
    pdf.write({ "index.txt": INDEX.replace("a", "pdf") });
    const [first, second] = await editor.shows("3 merge_conflict", "6 merge_conflict");
    assert.match(first.message, /^"csv" conflicts with "pdf" in "index\.txt"/);
    assert.deepEqual(first.relatedInformation[0].location.range, second.range);
    assert.deepEqual(await editor.titles(second), ['Make "pdf" depend on "csv"']);

    pdf.write({ "index.txt": INDEX.replace("p", "pdf") });
    await editor.shows();

    pdf.write({ "index.txt": INDEX.replace("a", "pdf") });
    assert.ok(shop.finish("csv").landed);
    const [left] = await editor.shows("6 merge_conflict");
    assert.match(left.message, /^"pdf" conflicts with main in "index\.txt"/);
    shop.run("end", "tasks.md");
    await editor.shows();
  });

  it("names a stray and its holder, keeps it on its task during typing, and drops it with the file", async () => {
    const shop = shopWith();
    const { pdf } = shop.start();
    pdf.write({ "src/csv/a.txt": "a\n" });
    const editor = await edit(shop);
    const [stray] = await editor.shows("6 outside_scope");
    assert.match(stray.message, /^"pdf" changed "src\/csv\/a\.txt", outside its scope.* It is held by "csv"\./);
    await editor.type(`# Export\n\n${TASKS}`);
    await editor.shows("8 outside_scope");
    rmSync(join(pdf.path, "src/csv/a.txt"));
    await editor.shows();
  });

  for (const [title, written] of [
    [/^Add "src\/csv\/a\.txt" to the scope of "pdf"$/, "  - scope: [`src/pdf/**`, `src/csv/a.txt`]\n- [ ]"],
    [/^Share "src\/csv\/a\.txt" with every task$/, "Use $select:\nshared: [`src/csv/a.txt`]\n"],
    [/, and depend on "csv"$/, "  - scope: [`src/pdf/**`, `src/csv/a.txt`]\n  - depends_on: [csv]\n"],
  ]) {
    it(`lets the work land after the fix ${title}, once it is saved`, async () => {
      const shop = shopWith();
      const { csv, pdf } = shop.start();
      csv.write({ "src/csv/b.txt": "b\n" });
      pdf.write({ "src/csv/a.txt": "a\n" });
      const editor = await edit(shop);
      const [stray] = await editor.shows("6 outside_scope");
      const fixed = await editor.fix(stray, title);
      assert.ok(fixed.includes(written), fixed);
      assert.match(editor.shown()[0].message, /once it is saved/);
      editor.save();
      await editor.shows();
      assert.ok(shop.finish("csv").landed);
      assert.ok(shop.finish("pdf").landed);
    });
  }

  it("lands a task after the one that a conflict's fix has made it depend on", async () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    csv.write({ "index.txt": INDEX.replace("a", "csv") });
    pdf.write({ "index.txt": INDEX.replace("a", "pdf") });
    const editor = await edit(shop);
    const [conflict] = await editor.shows("3 merge_conflict", "6 merge_conflict");
    await editor.fix(conflict, /^Make "csv" depend on "pdf"$/);
    assert.match(editor.shown()[0].message, /By the plan "pdf" lands first/);
    editor.save();
    assert.equal(shop.finish("csv").failure.kind, "order");
    assert.ok(shop.finish("pdf").landed);
  });

  it("shows a question on its task until it is answered", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv")) });
    shop.run("run", "tasks.md", "--agent", "printf 'Commas or\\ntabs?\\nOutcome: blocked\\n'");
    const editor = await edit(shop);
    const [question] = await editor.shows("3 task_question");
    assert.equal(question.message, '"csv" asks: Commas or tabs?');
    shop.run("reply", "tasks.md", "csv", "Tabs.");
    await editor.shows();
  });

  it("writes a granted claim into the scope, and names a protected file that waits for a grant", async () => {
    const shop = shopWith({ "tasks.md": listOf(item("csv"), item("pdf")) });
    const agent = `${WORK}; test $ORCHPLAN_TASK = csv && file=main.txt || file=.mcp.json; echo {} > $file
      printf 'Needs: %s - it must be registered\\nOutcome: done\\n' $file`;
    shop.run("run", "tasks.md", "--agent", agent);
    const editor = await edit(shop);
    const [question, claim] = await editor.shows("6 task_question", "3 granted_claim");
    assert.equal(question.message, '"pdf" waits for your permission to change ".mcp.json".');
    assert.match(claim.message, /^"csv" was granted "main\.txt", .*: it must be registered$/);
    assert.match(await editor.fix(claim, /^Add "main\.txt" to the scope/), /scope: \[`src\/csv\/\*\*`, `main\.txt`\]/);
    await editor.shows("6 task_question");
  });

  it("follows a task without a written id when the list is reordered before it is saved", async () => {
    const [first, second] = [lines("- Write csv", "  - scope: src/csv"), lines("- Write pdf", "  - scope: src/pdf")];
    const shop = shopWith({ "tasks.md": `Use $select:\n${first}${second}` });
    shop.start()["t-1"].write({ "other.txt": "a\n" });
    const editor = await edit(shop);
    await editor.shows("2 outside_scope");
    await editor.type(`Use $select:\n${second}${first}`);
    await editor.shows("4 outside_scope");
  });

  it("gathers many strays into one finding for each holder", async () => {
    const shop = shopWith();
    const files = Array.from({ length: 30 }, (_, index) => [`${index % 2 ? "src/csv" : "lib"}/${index}.txt`, "a\n"]);
    shop.start().pdf.write(Object.fromEntries(files));
    const editor = await edit(shop);
    const [free, held] = await editor.shows("6 outside_scope", "6 outside_scope");
    assert.match(free.message, /and 12 more, .* No task holds them\./);
    assert.match(held.message, /Each is held by "csv"\./);
  });

  it("offers no fix for an edit of the plan, nor in a worktree's copy of it", async () => {
    const shop = shopWith();
    const { csv, pdf } = shop.start();
    csv.write({ "tasks.md": `${TASKS}\nMine.\n` });
    pdf.write({ "other.txt": "a\n" });
    const editor = await edit(shop);
    const [ofPlan] = await editor.shows("3 outside_scope", "6 outside_scope");
    assert.deepEqual(await editor.titles(ofPlan), []);
    await server.stop();
    const copy = await edit(pdf);
    const [, stray] = await copy.shows("3 outside_scope", "6 outside_scope");
    assert.deepEqual(await copy.titles(stray), []);
  });

  it("takes the severity from the project, and keeps its findings while the saved plan is broken", async () => {
    const shop = shopWith({ ".orchplan.json": '{ "severity": { "outside_scope": "error" } }' });
    shop.start().pdf.write({ "other.txt": "a\n" });
    const editor = await edit(shop, { experimental: { orchplanRuns: { isTrusted: true } } });
    assert.equal((await editor.shows("6 outside_scope"))[0].severity, 1);
    shop.write({ "tasks.md": "Nothing.\n" });
    await eventually(() =>
      assert.match(server.notified.get("orchplan/runs/changed").runs[0].state.warnings[0], /out of date/),
    );
    await editor.shows("6 outside_scope");
  });

  describe("and git", () => {
    /** A PATH whose git notes that it was run. */
    function spyOnGit() {
      const folder = folderWith({ git: `#!/bin/sh\necho "$*" >> "$0.log"\nexec '${programPath("git")}' "$@"\n` });
      chmodSync(join(folder, "git"), 0o755);
      const log = join(folder, "git.log");
      return {
        env: { PATH: folder + delimiter + process.env.PATH },
        calls: () => (existsSync(log) ? readFileSync(log, "utf8") : ""),
      };
    }

    it("is not run before there is a run", async () => {
      const [shop, git] = [shopWith(), spyOnGit()];
      const editor = await edit(shop, git);
      shop.commit({ "a.txt": "a\n" });
      for (let count = 1; count <= 20; count++) await editor.type(TASKS + "\n".repeat(count));
      assert.equal(git.calls(), "");
      shop.start().pdf.write({ "other.txt": "a\n" });
      await editor.shows("6 outside_scope");
      assert.match(git.calls(), /status/);
    });

    it("is not run until the workspace is trusted", async () => {
      const [shop, git] = [shopWith(), spyOnGit()];
      const { pdf } = shop.start();
      pdf.write({ "other.txt": "a\n" });
      const editor = await edit(shop, { ...git, experimental: { orchplanRuns: { isTrusted: false } } });
      const follow = (isTrusted) =>
        server.connection.sendNotification("orchplan/runs/follow", { isTrusted, paths: [shop.path] });
      const strayAt = (path) => server.request("orchplan/runs/stray", { path: join(pdf.path, path) });
      await follow(false);
      for (let count = 1; count <= 20; count++) await editor.type(TASKS + "\n".repeat(count));
      assert.equal(await strayAt("notes.txt"), null);
      assert.equal(git.calls(), "");
      await follow(true);
      await editor.shows("6 outside_scope");
      assert.deepEqual(await strayAt("notes.txt"), {
        id: "pdf",
        path: "notes.txt",
        heldBy: [],
        text: "No task holds it.",
      });
      assert.equal(await strayAt("src/pdf/new.txt"), null);
    });
  });
});
