// Makes the README's pictures in docs/images/ by using the packaged extension in a real VS Code.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Workbench } from "../test/support/editor/workbench";
import { folderWith } from "../test/support/scratch";
import { program } from "./programs.mjs";
import { root } from "./project.mjs";

const TEXT_WIDTH = 470;
const images = join(root, "docs/images");
const example = readFileSync(join(root, "examples/tasks.md"), "utf8").trimEnd();

const magick = (...args: string[]) => execFileSync(program("magick"), args);

async function openPreview(editor: Workbench) {
  const { page } = editor;
  await page.locator(".codelens-decoration").getByText("Preview").click();
  await editor.webview().locator(".card").first().waitFor();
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
  await openPreview(editor);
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

/** Records a frame after each step, so the pace of the animation does not depend on the machine's. */
async function animation(editor: Workbench) {
  const { page } = editor;
  const folder = folderWith();
  const frames: string[][] = [];
  const hold = async (seconds: number) => {
    const path = join(folder, `${frames.length}.png`);
    await page.screenshot({ path, animations: "disabled", scale: "css" });
    frames.push(["-delay", String(Math.round(seconds * 100)), path]);
  };

  await page.setViewportSize({ width: 1180, height: 700 });
  await editor.setTheme("dark");
  const [start] = example.split(/\n(?=.*depends_on: \[csv)/);
  await editor.open("export.md", `${start}\n   `);
  await page.locator(".codelens-decoration").getByText("Preview").waitFor();
  await page.keyboard.press("ControlOrMeta+End");
  await hold(1.2);
  for (const key of "- depends_on: [csv, pdf, buton]") {
    await page.keyboard.type(key);
    await hold(0.08);
  }
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.locator(".view-line", { hasText: /not\sscheduled/ }).waitFor();
  await page.keyboard.press("Escape");
  await page.locator(".squiggly-warning").waitFor();
  await hold(0.8);
  await editor.hover("buton");
  await hold(2.6);
  await page.keyboard.press("Escape");
  await editor.quickFix('"button"', () => hold(1.6));
  await page.locator(".squiggly-warning").waitFor({ state: "hidden" });
  const lens = page.locator(".codelens-decoration").getByText("5 tasks · 3 waves");
  await lens.hover();
  await hold(1.4);
  await openPreview(editor);
  await hold(4.5);

  magick("-loop", "0", ...frames.flat(), "+dither", "-layers", "Optimize", join(images, "demo.gif"));
}

async function main() {
  mkdirSync(images, { recursive: true });
  const editor = await new Workbench().launch({
    deviceScaleFactor: 1.5,
    settings: {
      "window.commandCenter": false,
      "workbench.layoutControl.enabled": false,
      "breadcrumbs.enabled": false,
      "editor.fontSize": 14,
      "editor.occurrencesHighlight": "off",
      "editor.scrollBeyondLastLine": false,
      "workbench.activityBar.location": "hidden",
    },
  });
  try {
    await editor.command("View: Toggle Primary Side Bar Visibility");
    await animation(editor);
    await editor.reset();
    await still(editor);
  } finally {
    await editor.close();
  }
}

void main();
