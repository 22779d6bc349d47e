// Makes the manual's pictures in docs/images/ by using the packaged extension in a real VS Code.
// Name some scenes to make only theirs: npm run screenshots -- board review
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { beginComment } from "../test/support/reviewDiff";
import { Workbench } from "../test/support/editor/workbench";
import { acpStandIn } from "../test/support/acpStandIn";
import { gitEnv } from "../test/support/git";
import { shopWith } from "../test/support/runs";
import { folderWith } from "../test/support/scratch";
import { program } from "./programs.mjs";
import { root } from "./project.mjs";

const TEXT_WIDTH = 470;
const MOST_FRAMES = 240;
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
    await picture(editor, `editor-${theme}`);
  }
}

async function startTrial(editor: Workbench) {
  await editor.command("OrchPlan: Try a Run");
  await editor.webview().locator('.card[data-state="running"]').first().waitFor();
  await widenPreview(editor);
}

const trialEnd = ({ page }: Workbench) => page.locator(".notification-toast", { hasText: "The run has finished" });

const answerBox = (editor: Workbench) => editor.webview().getByLabel("Your answer to guide");

const picture = ({ page }: Workbench, name: string) =>
  page.screenshot({ path: join(images, `${name}.png`), animations: "disabled" });

async function inBothThemes(editor: Workbench, name: string) {
  for (const theme of ["light", "dark"] as const) {
    await editor.setTheme(theme);
    await picture(editor, `${name}-${theme}`);
  }
}

/** The trial run while a task asks, and its timeline. */
async function board(editor: Workbench) {
  await startTrial(editor);
  await editor.page
    .locator(".notification-toast", { hasText: "What does the button say" })
    .waitFor({ timeout: 200_000 });
  await editor.command("Notifications: Clear All Notifications");
  await editor.page.locator(".codelens-decoration").getByText("Answer", { exact: true }).waitFor();
  await inBothThemes(editor, "board");
  await answerBox(editor).fill("Download");
  await answerBox(editor).press("Enter");
  await trialEnd(editor).waitFor();
  await editor.command("Notifications: Clear All Notifications");
  await editor.webview().locator(".timeline-row.chain").first().waitFor();
  await picture(editor, "timeline");
}

const CSV = `export function toCsv(orders) {
  const rows = orders.map(({ id, customer, total }) => [id, customer, total]);
  return [["id", "customer", "total"], ...rows]
    .map((cells) => cells.join(","))
    .join("\\n");
}
`;

/** A task in review, with a comment on a line. */
async function review(editor: Workbench) {
  const tasks = "Use $select:\n- Export orders as CSV.\n  - id: csv\n  - scope: [`src`]\n  - validation: npm test\n";
  const index = 'export * from "./orders.js";\n';
  const shop = shopWith({ "tasks.md": tasks, "src/index.js": index });
  const edits = { "src/csv.js": CSV, "src/index.js": `${index}export * from "./csv.js";\n` };
  const agent = acpStandIn(`for (const edit of Object.entries(${JSON.stringify(edits)})) write(...edit);
    return "Orders can now be exported as CSV.\\nOutcome: done";`);
  shop.run("run", "tasks.md", "--review", "--check=true", `--agent=${agent}`);
  await editor.open(relative(editor.workspace, join(shop.path, "tasks.md")));
  await editor.command("OrchPlan: Preview OrchPlan");
  await editor.webview().locator('.needs [data-action="review"]').click();
  await editor.command("Notifications: Clear All Notifications");
  await beginComment(editor, "cells.join");
  await editor.page.keyboard.type("A customer's name can hold a comma. Quote the cells.");
  await editor.page.locator(".review-widget").getByRole("button", { name: "Add Comment" }).click();
  await editor.page.locator(".review-widget .comment-body").waitFor();
  await picture(editor, "review");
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
  let isAnswered = false;
  while (!(await trialEnd(editor).isVisible())) {
    if (frames.length > MOST_FRAMES) throw new Error("The trial run did not finish.");
    await Promise.all([addFrame(0.5), pause(1000)]);
    if (isAnswered || !(await answerBox(editor).isVisible())) continue;
    await addFrame(2.5);
    await editor.command("Notifications: Clear All Notifications");
    await answerBox(editor).fill("Download");
    await addFrame(1.5);
    await answerBox(editor).press("Enter");
    isAnswered = true;
  }
  await editor.webview().locator(".timeline-row.chain").first().waitFor();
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
  await picture(editor, "audit");
}

async function main() {
  const wanted = process.argv.slice(2);
  const scenes = [board, animation, review, still, audit].filter(
    ({ name }) => wanted.length === 0 || wanted.includes(name),
  );
  mkdirSync(images, { recursive: true });
  const editor = await new Workbench().launch({
    viewport: { width: 1366, height: 768 },
    deviceScaleFactor: 1.5,
    env: { ...gitEnv, TMPDIR: folderWith() },
    settings: {
      "window.commandCenter": false,
      "workbench.layoutControl.enabled": false,
      "breadcrumbs.enabled": false,
      "editor.fontSize": 14,
      "editor.occurrencesHighlight": "off",
      "editor.scrollBeyondLastLine": false,
      "workbench.activityBar.location": "hidden",
      "git.enabled": false,
      "comments.openView": "never",
      "javascript.validate.enable": false,
    },
  });
  try {
    await editor.command("View: Toggle Primary Side Bar Visibility");
    for (const scene of scenes) {
      await editor.setTheme("dark");
      await scene(editor);
      await editor.command("Notifications: Clear All Notifications");
      await editor.reset();
    }
  } finally {
    await editor.close();
  }
}

void main();
