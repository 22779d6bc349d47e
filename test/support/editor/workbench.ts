import assert from "node:assert/strict";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { root } from "../../../scripts/project.mjs";
import { eventually } from "../eventually";
import { openBareWindow, openWindow } from "./launch";
import { createSandbox } from "./sandbox";
import { writeFiles } from "../scratch";

const THEME_CLASSES = { light: "vs", dark: "vs-dark" };

/** A clean VS Code with the packaged extension installed, used as a person uses it: by keyboard and by sight. */
export class Workbench {
  page: Page;
  /** The folder that is open. */
  workspace: string;
  /** What the editor takes for the user's home folder. */
  home: string;
  close: () => Promise<void>;

  /** `options` may hold `files`, `homeFiles`, `settings` and `env`. A `bare` editor is code-server without OrchPlan. */
  async launch({ viewport = { width: 1400, height: 860 }, deviceScaleFactor = 1, bare = false, ...options } = {}) {
    const sandbox = createSandbox(options);
    const { page, close } = await (bare ? openBareWindow : openWindow)(sandbox, { viewport, deviceScaleFactor });
    Object.assign(this, { page, workspace: sandbox.workspace, home: sandbox.home });
    this.close = async () => {
      await close();
      sandbox.remove();
    };
    page.setDefaultTimeout(90_000);
    await page.locator(".explorer-folders-view").waitFor({ timeout: 120_000 });
    return this;
  }

  write(files: Record<string, string>) {
    writeFiles(this.workspace, files);
  }

  /** Opens a file of the workspace, written first if `text` is given. */
  async open(path: string, text?: string) {
    if (text !== undefined) this.write({ [path]: text });
    const name = path.split("/").at(-1);
    await this.pick(join(this.workspace, path), name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  /** Runs a command from the palette by its title. */
  command(title: string) {
    return this.pick(`>${title}`, title);
  }

  /** Puts the cursor at a line and column, counted from 1. */
  async goTo(line: number, column = 1) {
    await this.pick(`:${line}:${column}`, String(line));
    await this.page.locator(".statusbar", { hasText: `Ln ${line},` }).waitFor();
  }

  /** The lines on screen in the first text editor, without inlay hints. */
  async text() {
    const lines = await this.page
      .locator(".editor-instance .view-lines")
      .first()
      .locator(".view-line")
      .evaluateAll((lines) =>
        lines
          .sort((a, b) => a.offsetTop - b.offsetTop)
          .map((line) =>
            [...line.querySelectorAll("span > span:not([class*=dyn-rule])")].map((span) => span.textContent).join(""),
          ),
      );
    return lines.join("\n").replaceAll("\u00a0", " ");
  }

  /** Types lines key by key, each from the left margin whatever the editor indents by itself. */
  async typeLines(lines: string[], delay = 0) {
    const { keyboard } = this.page;
    for (const [index, line] of lines.entries()) {
      // Unlike Enter, this cannot accept a suggestion.
      if (index > 0) await keyboard.press("ControlOrMeta+Enter");
      await keyboard.press("Shift+Home");
      await keyboard.type(line, { delay });
    }
  }

  /** The text of the hover at the cursor, once it has `expected`. */
  hover(expected: string | RegExp) {
    const hover = this.page.locator(".monaco-hover:visible", { hasText: expected });
    return this.retry(async (timeout) => {
      await this.page.keyboard.press("ControlOrMeta+k");
      await this.page.keyboard.press("ControlOrMeta+i");
      return hover.textContent({ timeout });
    });
  }

  /** Applies a quick fix at the cursor. */
  async quickFix(title: string | RegExp, whileOffered?: () => Promise<void>) {
    const action = this.page.locator(".action-widget .monaco-list-row.action").filter({ hasText: title }).first();
    await this.retry(async (timeout) => {
      await this.page.keyboard.press("ControlOrMeta+Period");
      await action.waitFor({ timeout });
    });
    // A layer over the menu swallows the mouse until it has moved.
    await action.hover({ force: true });
    await whileOffered?.();
    await action.click({ force: true });
  }

  /** A view of the side bar, by its title. */
  view(title: string) {
    return this.page.locator(".pane", { has: this.page.locator(".pane-header", { hasText: title }) });
  }

  /** The content of the webview on screen. */
  webview() {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  async setTheme(theme: "light" | "dark") {
    await this.page.emulateMedia({ colorScheme: theme });
    await this.page.locator(`.monaco-workbench.${THEME_CLASSES[theme]}`).waitFor();
    if (await this.page.locator("iframe.webview:visible").count()) {
      await this.webview().locator(`body.vscode-${theme}`).waitFor();
    }
  }

  /** With ORCHPLAN_SCREENSHOTS set, writes .cache/screenshots/NAME-dark.png and NAME-light.png. */
  async screenshot(name: string) {
    if (!process.env.ORCHPLAN_SCREENSHOTS) return;
    for (const theme of ["dark", "light"] as const) {
      await this.setTheme(theme);
      await this.page.screenshot({ path: screenshotPath(`${name}-${theme}`) });
    }
  }

  /** Closes every editor and drops unsaved changes. */
  async reset() {
    const tabs = this.page.locator(".tabs-container .tab");
    await eventually(async () => {
      while ((await tabs.count()) > 0) {
        const open = await tabs.count();
        await this.page.keyboard.press("Escape");
        // The group that has the focus may be an empty one.
        await tabs.last().click({ timeout: 10_000 });
        await this.command("View: Revert and Close Editor");
        await eventually(async () => assert.ok((await tabs.count()) < open), 10_000);
      }
    });
  }

  private async pick(query: string, label: string) {
    const widget = this.page.locator(".quick-input-widget");
    await this.retry(async (timeout) => {
      await this.page.keyboard.press("F1");
      await widget.locator("input[type=text]").fill(query, { timeout });
      await widget.locator(".monaco-list-row", { hasText: label }).first().click({ timeout });
    });
  }

  /**
   * A menu that opens before its entry exists does not fill in later, so it is closed and opened again.
   * Each attempt may wait longer than the last, or none would get through on a busy machine.
   */
  private retry<T>(attempt: (timeout: number) => Promise<T>) {
    let timeout = 0;
    return eventually(() =>
      attempt((timeout += 3000)).catch(async (error) => {
        await this.page.keyboard.press("Escape");
        throw error;
      }),
    );
  }
}

export const screenshotPath = (name: string) => join(root, ".cache/screenshots", `${name.replace(/\W+/g, "-")}.png`);
