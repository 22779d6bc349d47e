// The multi-file diff of a review, as a person uses it.
import type { Workbench } from "./editor/workbench";
import { eventually } from "./eventually";

export const lineInDiff = ({ page }: Workbench, text: string | RegExp) =>
  page.locator(".multiDiffEditor .modified .view-line", { hasText: text }).first();

/** Clicks the + beside a line, and leaves the cursor in the box of the comment. */
export async function beginComment(editor: Workbench, text: string) {
  const { page } = editor;
  const box = page.locator(".review-widget .comment-form .monaco-editor");
  await eventually(async () => {
    await lineInDiff(editor, text).hover({ timeout: 10_000 });
    if ((await box.count()) === 0)
      await page.locator(".multiDiffEditor .line-hover").click({ timeout: 10_000, force: true });
    await box.click({ timeout: 10_000 });
  });
}
