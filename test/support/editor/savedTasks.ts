// What the tests of saved tasks in the editor share.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/project.mjs";
import { relative } from "../audit/homes";
import { writeFiles } from "../scratch";
import { eventually, useWorkbench } from "./ui";

/** An editor of its own, since the view, the panel and Problems stay open. Paths start with `~/`. */
export function useSavedTasks(options = {}) {
  const editor = useWorkbench({ viewport: { width: 1366, height: 768 }, ...options });
  const inHome = (path) => join(editor.home, path.slice(2));
  const view = () => editor.view("Saved Tasks");
  const toast = (text) => editor.page.locator(".notification-toast", { hasText: text });
  const choice = (text) => editor.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  const problems = () => editor.page.locator(".markers-panel .monaco-list-row").allTextContents();
  return {
    editor,
    inHome,
    view,
    toast,
    choice,
    problems,
    row: (text) => view().locator(".monaco-list-row", { hasText: text }).first(),
    card: (text) => editor.webview().locator(".card", { hasText: text }).first(),
    read: (path) => readFileSync(inHome(path), "utf8"),
    write: (files) => writeFiles(editor.home, relative(files)),
    copyExample: () => cpSync(join(root, "examples/home"), editor.home, { recursive: true }),
    removeTasks() {
      for (const folder of ["~/.codex", "~/.claude", "~/.config/Claude"])
        rmSync(inHome(folder), { recursive: true, force: true });
    },
    clearToasts: () => editor.command("Notifications: Clear All Notifications"),

    /** Waits until the editor's own count of problems is this, such as "0 2" for no error and two warnings. */
    expectProblemCount: (counts) =>
      eventually(async () =>
        assert.equal(
          (await editor.page.locator('[id="status.problems"]').textContent()).match(/\d+/g).join(" "),
          counts,
        ),
      ),

    async editPrompt(name) {
      await editor.command("OrchPlan: Edit Saved Prompt");
      await choice(name).click();
      await editor.page.locator('.monaco-editor.focused[data-uri^="orchplan-prompt:"]').waitFor();
    },

    /** `meanwhile` runs when the old window has gone, and before the new one has started its extensions. */
    async reload(meanwhile?: () => void) {
      await Promise.all([editor.page.waitForEvent("load"), editor.command("Developer: Reload Window")]);
      meanwhile?.();
      await editor.page.locator(".statusbar").waitFor();
    },
  };
}
