import assert from "node:assert/strict";
import { codexSkill, codexTask } from "../../support/audit/homes";
import { agentAnswering, inBlock, opinion } from "../../support/audit/judge";
import { useSavedTasks } from "../../support/editor/savedTasks";
import { eventually } from "../../support/editor/ui";

const KEY = `ghp_${"a1".repeat(12)}`;
const RECORD = "~/.codex/automations/nightly/automation.toml";

const agent = agentAnswering(
  inBlock({
    findings: [
      opinion("codex:nightly", "keep going", "It has no point at which to stop."),
      opinion("codex:weekly", "whatever looks stale", "Stale is not defined."),
    ],
    prompts: [{ task: "codex:nightly", prompt: "Run $triage with [secret].\nReport the count, and stop." }],
  }),
);

describe("judging saved tasks", () => {
  const settings = { "orchplan.savedTasks.agent": agent.command };
  const { editor, view, row, toast, choice, read, write, problems } = useSavedTasks({ settings });
  const opinions = async () => (await problems()).filter((text) => text.includes("Opinion of"));
  const dialog = () => editor.page.locator(".monaco-dialog-box");

  it("says that it is loading until the first audit ends, and goes from a judgement to a repaired prompt", async () => {
    write({
      ...codexTask("nightly", `Run $triage with ${KEY}.\nReport, and keep going.`),
      ...codexTask("weekly", "Run $triage, and report."),
      ...codexTask("yearly", "Run $gone, and report."),
      ...codexSkill("triage", "Close whatever looks stale."),
    });
    const shown = await view().evaluateHandle((pane) => {
      const texts = [];
      new MutationObserver(() => texts.push(pane.textContent)).observe(pane, { childList: true, subtree: true });
      return texts;
    });
    await view().locator(".pane-header").click();
    await row("nightly").waitFor();
    const texts = (await shown.jsonValue()).join("\n");
    assert.match(texts, /Reading the saved tasks/);
    assert.doesNotMatch(texts, /No scheduler on this machine/);
    await toast("Watch your saved tasks?").getByRole("button", { name: "No Thanks" }).click();
    await editor.page.locator(".pane-header.expanded").first().click();

    await row("nightly").hover();
    await row("nightly").getByRole("button", { name: "Judge with My Agent" }).click();
    assert.match(await dialog().textContent(), /Send 2 saved tasks.*judged together.*triage.SKILL\.md.*masked, 1 in/s);
    await editor.screenshot("judging-consent");
    assert.deepEqual(agent.calls(), []);
    await dialog().getByRole("button", { name: "Judge", exact: true }).click();

    await toast("2 opinions and 1 proposed prompt").waitFor();
    await editor.command("View: Focus Problems");
    await eventually(async () => assert.equal((await opinions()).length, 2));
    await row("no point at which to stop").dblclick();
    await editor.page.locator('.monaco-editor.focused[data-uri$="automation.toml"]').waitFor();
    await editor.quickFix("Review the proposed prompt", () => editor.screenshot("judging-opinions"));
    await choice("Write the new prompt").waitFor();
    await editor.screenshot("judging-diff");
    assert.match(read(RECORD), /keep going/);
    await choice("Write the new prompt").click();

    await toast("Read back codex:nightly. Saved: yes.").waitFor();
    assert.match(read(RECORD), new RegExp(`with ${KEY}\\.\\\\?n?\\s?Report the count, and stop\\.`));
    await eventually(async () => assert.match((await opinions()).join("|"), /^[^|]*Stale is not defined[^|]*$/));
    await row("Proposed prompt").waitFor({ state: "detached" });
    await editor.screenshot("judging-repaired");
  });
});
