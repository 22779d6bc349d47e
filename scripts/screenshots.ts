// Makes the manual's pictures in docs/images/ by using the packaged extension in a real VS Code.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Workbench } from "../test/support/editor/workbench";
import { folderWith } from "../test/support/scratch";
import { program } from "./programs.mjs";
import { root } from "./project.mjs";

const TEXT_WIDTH = 470;
const MOST_FRAMES = 120;
const images = join(root, "docs/images");
const example = readFileSync(join(root, "examples/tasks.md"), "utf8").trimEnd();

const magick = (...args: string[]) => execFileSync(program("magick"), args);

async function widenPreview({ page }: Workbench) {
  const { width, height } = page.viewportSize();
  await page.mouse.move(width / 2, height / 2);
  await page.mouse.down();
  await page.mouse.move(TEXT_WIDTH, height / 2, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await page.locator(".monaco-sash.hover").waitFor({ state: "hidden" });
}

/** The example with one fault, its message, and the plan that results. */
async function still(editor: Workbench) {
  const lines = `${example}\n6. Write the user guide.\n   - id: guide\n   - scope: [\`docs/guide.md\`]\n   - depends_on: [reviw]\n`;
  await editor.page.setViewportSize({ width: 1400, height: 720 });
  await editor.open("tasks.md", lines);
  await editor.page.locator(".codelens-decoration").getByText("Preview").click();
  await editor.webview().locator(".card").first().waitFor();
  await widenPreview(editor);
  await editor.webview().getByRole("button", { name: "Details" }).click();
  for (const theme of ["light", "dark"] as const) {
    await editor.setTheme(theme);
    // A new theme drops the semantic tokens for a moment; with them, an id is a span of its own.
    await editor.page.locator(".view-line span span", { hasText: /^guide$/ }).waitFor();
    await editor.page.locator(".squiggly-warning").hover({ force: true });
    await editor.page.locator(".monaco-hover").getByRole("button", { name: "Quick Fix" }).waitFor();
    await editor.page.screenshot({ path: join(images, `editor-${theme}.png`), animations: "disabled" });
  }
}

async function startTrial(editor: Workbench) {
  await editor.command("OrchPlan: Try a Run");
  await editor.webview().locator('.card[data-state="running"]').first().waitFor();
  await widenPreview(editor);
}

const trialEnd = ({ page }: Workbench) => page.locator(".notification-toast", { hasText: "The run has finished" });

/** The trial run while two of its tasks conflict. */
async function board(editor: Workbench) {
  await startTrial(editor);
  await editor.webview().locator(".conflict").waitFor();
  await editor.page.locator(".squiggly-error").first().waitFor();
  await editor.page.locator(".codelens-decoration").getByText("running · 2 files").nth(1).waitFor();
  for (const theme of ["light", "dark"] as const) {
    await editor.setTheme(theme);
    await editor.page.screenshot({ path: join(images, `board-${theme}.png`), animations: "disabled" });
  }
  await trialEnd(editor).waitFor({ timeout: 100_000 });
}

/** The whole trial run, a frame each second, played at twice its speed. */
async function animation(editor: Workbench) {
  const folder = folderWith();
  const frames: string[][] = [];
  const addFrame = async (seconds: number) => {
    const path = join(folder, `${frames.length}.png`);
    await editor.page.screenshot({ path, animations: "disabled", scale: "css" });
    frames.push(["-delay", String(Math.round(seconds * 100)), path]);
  };

  await startTrial(editor);
  while (!(await trialEnd(editor).isVisible())) {
    if (frames.length > MOST_FRAMES) throw new Error("The trial run did not finish.");
    await Promise.all([addFrame(0.5), pause(1000)]);
  }
  await addFrame(4);
  magick("-loop", "0", ...frames.flat(), "+dither", "-layers", "Optimize", join(images, "demo.gif"));
}

/** The audit of examples/home. */
async function audit(editor: Workbench) {
  cpSync(join(root, "examples/home"), editor.home, { recursive: true });
  await editor.page.setViewportSize({ width: 1400, height: 860 });
  await editor.command("View: Toggle Primary Side Bar Visibility");
  await editor.page.locator(".pane-header.expanded").first().click();
  await editor.view("Saved Tasks").locator(".pane-header .title").click();
  await editor.command("OrchPlan: Audit Saved Tasks");
  await editor.webview().locator(".card.broken").first().waitFor();
  await editor.view("Saved Tasks").getByText("Release notes").first().waitFor();
  await editor.page.getByRole("button", { name: "No Thanks" }).click();
  await editor.page.locator(".notification-toast").waitFor({ state: "hidden" });
  await editor.page.screenshot({ path: join(images, "audit.png"), animations: "disabled" });
}

async function main() {
  mkdirSync(images, { recursive: true });
  const editor = await new Workbench().launch({
    viewport: { width: 1366, height: 768 },
    deviceScaleFactor: 1.5,
    env: { TMPDIR: folderWith() },
    settings: {
      "window.commandCenter": false,
      "workbench.layoutControl.enabled": false,
      "breadcrumbs.enabled": false,
      "editor.fontSize": 14,
      "editor.occurrencesHighlight": "off",
      "editor.scrollBeyondLastLine": false,
      "workbench.activityBar.location": "hidden",
      "git.enabled": false,
    },
  });
  try {
    await editor.command("View: Toggle Primary Side Bar Visibility");
    for (const scene of [board, animation, still, audit]) {
      await scene(editor);
      await editor.command("Notifications: Clear All Notifications");
      await editor.reset();
    }
  } finally {
    await editor.close();
  }
}

void main();
