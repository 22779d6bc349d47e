import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { THREE } from "../../browser/preview/samples";
import { eventually, useWorkbench } from "../../support/editor/ui";

describe("the preview in the editor", () => {
  const editor = useWorkbench();
  const card = (id: string, state = "") => editor.webview().locator(`.card${state}[data-id="${id}"]`);
  const inWave = (id: string, wave: number) => card(id, `[data-column="Wave ${wave}"]`).waitFor();

  async function preview(name: string, text = THREE) {
    await editor.open(name, text);
    await editor.command("OrchPlan: Preview OrchPlan");
    await card("json").waitFor();
  }

  it("edits the text by a drag, which one undo takes back", async () => {
    await preview("drag.md");
    for (const undoIn of ["editor", "preview"]) {
      await card("csv").dragTo(card("json"), { steps: 4 });
      await inWave("json", 3);
      assert.match(await editor.text(), /depends_on: \[format, csv\]/);
      if (undoIn === "editor") await editor.page.locator(".view-line").first().click();
      await editor.page.keyboard.press("ControlOrMeta+z");
      await inWave("json", 2);
      await eventually(async () => assert.equal(await editor.text(), THREE));
    }
  });

  it("undoes the dependency, not a letter that was typed and deleted since", async () => {
    await preview("typed.md");
    await card("csv").dragTo(card("json"), { steps: 4 });
    await inWave("json", 3);
    await editor.page.locator(".view-line").first().click();
    await editor.page.keyboard.press("End");
    await editor.page.keyboard.type("x");
    await editor.page.keyboard.press("Backspace");
    await editor.webview().getByRole("button", { name: "Undo" }).click();
    await inWave("json", 2);
    await eventually(async () => assert.equal(await editor.text(), THREE));
  });

  it("undoes and redoes its edit after a look at another plan", async () => {
    await preview("history.md");
    await card("csv").dragTo(card("json"), { steps: 4 });
    await inWave("json", 3);
    await editor.page.locator(".view-line").first().click();
    await editor.open("elsewhere.md", "Use $select:\n- Tidy up\n  - id: tidy\n");
    await inWave("tidy", 1);
    await editor.open("history.md");
    await card("format").click();
    for (const [keys, wave] of [
      ["ControlOrMeta+z", 2],
      ["ControlOrMeta+Shift+z", 3],
      ["ControlOrMeta+z", 2],
    ] as const) {
      await editor.page.keyboard.press(keys);
      await inWave("json", wave);
    }
    await eventually(async () => assert.equal(await editor.text(), THREE));
  });

  it("makes one edit, with Undo, for a double click on advice", async () => {
    await preview("advice.md", THREE.replace(/(id: json\n.*)\[format\]/, "$1[csv]"));
    await editor.webview().getByRole("button", { name: "Remove the dependency" }).first().dblclick({ delay: 60 });
    await editor.webview().locator(".notice.edited").waitFor();
    await eventually(async () => assert.equal((await editor.text()).match(/depends_on: \[\w/g).length, 1));
    await editor.webview().getByRole("button", { name: "Undo" }).click();
    await inWave("json", 3);
  });

  it("keeps the cursor and the selected card together", async () => {
    await preview("cursor.md");
    await editor.goTo(8, 5);
    await card("csv", ".selected").waitFor();
    await card("json").click();
    await editor.page.locator(".line-numbers.active-line-number", { hasText: /^10$/ }).waitFor();
    await card("json", ".selected").waitFor();
  });

  it("leaves the cursor where a fix needs the person's words, in a file with Windows line endings", async () => {
    await preview("fix.md", THREE.replace('   - scope: ["src/export/csv.ts"]\n', "").replaceAll("\n", "\r\n"));
    await card("csv").click();
    await editor.webview().locator(".problem button", { hasText: "Add scope" }).last().click();
    await editor.page.locator(".monaco-editor.focused").waitFor();
    await editor.page.keyboard.type("lib");
    await inWave("csv", 2);
    await card("csv").getByText("lib").waitFor();
  });

  it("saves an export beside the file", async () => {
    await preview("export.md");
    await editor.webview().getByRole("button", { name: "Export", exact: true }).click();
    await editor.webview().getByRole("button", { name: "Save as SVG…" }).click();
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await eventually(() => assert.match(readFileSync(join(editor.workspace, "export.svg"), "utf8"), /^<svg .*CSV/s));
  });

  it("follows a closed file on disk, and opens it again for a clicked card", async () => {
    await preview("closed.md");
    await editor.command("View: Close Editor");
    await editor.page.locator(".tab", { hasText: /^closed\.md/ }).waitFor({ state: "detached" });
    editor.write({ "closed.md": THREE.replace("src/export/json.ts", "src/export") });
    await inWave("json", 3);
    await card("json").click();
    await editor.page.locator(".line-numbers.active-line-number", { hasText: /^10$/ }).waitFor();
    await card("json", ".selected").waitFor();
  });

  it("plans again when the project's settings change", async () => {
    await preview("settings/tasks.md");
    editor.write({ "settings/.orchplan.json": '{ "cap": 1 }' });
    await inWave("json", 3);
  });

  it("opens for another tool's JSON, where tasks can be assumed disjoint", async () => {
    const tasks = [1, 2].map((id) => ({ id, title: `Task ${id}`, status: "pending", dependencies: [] }));
    await editor.open(".taskmaster/tasks/tasks.json", JSON.stringify({ tasks }, null, 2));
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Preview OrchPlan" }).click();
    await inWave("2", 2);
    await editor.webview().getByLabel("Assume disjoint").check();
    await inWave("2", 1);
  });

  it("shows a folder as one plan, in which a card and its own file lead to each other", async () => {
    const task = (id: number, dependencies = "") =>
      `---\nid: task-${id}\ntitle: Step ${id}\nstatus: To Do\ndependencies: [${dependencies}]\nmodified_files: [src/${id}.ts]\n---\n`;
    // On Linux, VS Code does not watch a folder that was made together with its parent.
    editor.write({ "backlog/config.yml": "project_name: Steps\n" });
    await editor.page.locator(".explorer-item", { hasText: "backlog" }).waitFor();
    editor.write({ "backlog/tasks/task-2 - Two.md": task(2, "task-1"), "backlog/tasks/task-3.md": task(3) });
    await editor.open("backlog/tasks/task-1.md", task(1));
    await editor.command("OrchPlan: Preview OrchPlan");
    await editor.page.locator(".tab", { hasText: "Plan: backlog" }).waitFor();
    await card("task-2").click();
    await editor.page.locator(".tab.active", { hasText: "task-2 - Two.md" }).waitFor();

    await card("task-2").dragTo(card("task-3"), { steps: 4 });
    await inWave("task-3", 3);
    await eventually(async () => assert.match(await editor.text(), /id: task-3.*task-2/s));
    await editor.webview().getByRole("button", { name: "Undo" }).click();
    await inWave("task-3", 1);

    await editor.page.locator(".tab", { hasText: "task-1.md" }).click();
    await card("task-1", ".selected").waitFor();
    editor.write({ "backlog/tasks/task-4.md": task(4, "task-2") });
    await inWave("task-4", 3);
  });

  it("moves on to the next file with a list, and stays for one without", async () => {
    await preview("first.md");
    await editor.open("notes.md", "# Notes\n");
    await editor.open("second.md", "Use $select:\n- Tidy up\n  - id: tidy\n");
    await inWave("tidy", 1);
    await editor.open("notes.md");
    await editor.page.locator(".tab", { hasText: "Plan: second.md" }).waitFor();
  });

  it("comes back after the window is reloaded", async () => {
    await preview("reload.md");
    await editor.webview().getByLabel("Agents", { exact: true }).fill("1");
    await inWave("json", 3);
    await editor.page.locator(".view-line").first().click();
    await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
    await inWave("json", 3);
  });
});
