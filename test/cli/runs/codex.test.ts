import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { AGENT_COMMANDS } from "../../../server/src/hosts/agents/agents";
import { offline } from "../../support/audit/offline";
import { orchplan } from "../../support/cli";
import { item, lines, listOf, needingShell, shopWith } from "../../support/runs";
import { folderWith } from "../../support/scratch";

const adding = (path, text) => ({
  type: "custom_tool_call",
  call_id: `call-${text}`,
  name: "apply_patch",
  input: lines("*** Begin Patch", `*** Add File: ${path}`, `+${text}`, "*** End Patch"),
});

const DONE = { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };

/** A model on loopback that gives `answers` in turn, and keeps what it was told last before each. */
async function scriptedModel(answers) {
  const heard = [];
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(404).end();
    const { input } = await json(request);
    const events = [
      { type: "response.created", response: { id: "response" } },
      { type: "response.output_item.done", item: answers[heard.length] ?? DONE },
      { type: "response.completed", response: { id: "response" } },
    ];
    heard.push(JSON.stringify(input.at(-1)));
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { heard, url: `http://127.0.0.1:${server.address().port}/v1` };
}

const configFor = (url) => `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false

[model_providers.scripted]
name = "Scripted"
base_url = "${url}"
wire_api = "responses"

[analytics]
enabled = false

[features]
plugins = false
apps = false
`;

needingShell.describe("the real Codex in a run", () => {
  it("gets its brief, is stopped at a stray by the guard, and mends a failed check", async () => {
    const { heard, url } = await scriptedModel([
      adding("src/pdf/a.txt", "stray"),
      adding("src/csv/a.txt", "first"),
      DONE,
      adding("src/csv/b.txt", "second"),
    ]);
    const home = folderWith({ ".codex/config.toml": configFor(url) });
    const programs = [join(__dirname, "../../../node_modules/.bin"), dirname(process.execPath), process.env.PATH];
    const env = { HOME: home, CODEX_HOME: join(home, ".codex"), PATH: programs.join(delimiter), ...(await offline()) };
    assert.equal(orchplan(["guard", "--install", "codex"], { env }).status, 0);

    const shop = shopWith({ "tasks.md": listOf(item("csv"), item("pdf")) });
    shop.run("mark", "tasks.md", "pdf", "held");
    // A person trusts a hook in Codex's own interface. This one is the test's, in a scratch home.
    const agent = AGENT_COMMANDS.codex.replace("exec", "exec --dangerously-bypass-hook-trust");
    const flags = ["--agent", agent, "--check", "ls src/csv/b.txt", "--timeout=90s"];
    const { stderr } = await shop.launch(["run", "tasks.md", ...flags], env).ended;

    assert.equal(shop.states(), "csv:done pdf:held", stderr);
    assert.match(heard[0], /# Task `csv`: Write csv/);
    assert.match(heard[1], /src\/pdf\/a\.txt is outside the scope of task .{1,2}csv.*held by .{1,2}pdf/);
    assert.match(heard[3], /the check `ls src\/csv\/b\.txt` ended with status/);
    assert.deepEqual(
      [shop.read("src/csv/a.txt"), shop.read("src/csv/b.txt"), existsSync(join(shop.path, "src/pdf"))],
      ["first\n", "second\n", false],
    );
  });
});
