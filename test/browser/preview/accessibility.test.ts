import assert from "node:assert/strict";
import { accessibilityFaults } from "./harness";
import { FIFTEEN } from "./samples";
import { usePreview } from "./suite";
import { THEMES } from "./themes";

describe("the preview's accessibility", () => {
  const open = usePreview();

  for (const theme of Object.keys(THEMES)) {
    it(`has nothing serious for axe-core in the ${theme} theme`, async () => {
      const preview = await open(FIFTEEN, { theme });
      const { page } = preview;
      const audit = async (selector: string) => {
        await page.locator(selector).first().waitFor();
        assert.deepEqual(await accessibilityFaults(page), []);
      };
      await audit(".gain");
      await preview.card("load").press("Enter");
      await audit(".problem button");
      await page.getByRole("tab", { name: "Locks" }).click();
      await audit("td .mark");
      await page.getByRole("tab", { name: "YAML" }).click();
      await preview.button("Copy").click();
      await preview.button("Export").click();
      await audit(".notice");
      await preview.type("");
      await audit(".example");
    });
  }

  it("keeps every control on screen in a narrow pane", async () => {
    const { page } = await open(`${FIFTEEN}\n# A second list with a long name\n\nUse $select:\n- More\n`, {
      width: 300,
    });
    await page.locator(".gain").first().waitFor();
    const cutOff = await page
      .locator(":is(button, input, select, p):visible:not(.frame *)")
      .evaluateAll((all) =>
        all.filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.outerHTML),
      );
    assert.deepEqual(cutOff, []);
  });
});
