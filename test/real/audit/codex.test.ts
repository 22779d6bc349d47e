// Generated command lines, judged by the audit and by Codex itself.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import codexPackage from "@openai/codex/package.json";
import fc from "fast-check";
import { KNOWN_CODEX_VERSION } from "../../../server/src/audit/shell/codexCommand";
import { audit, withCrontab } from "../../support/audit/audit";
import { often, samples, spelled } from "../../support/audit/generated";
import { offline } from "../../support/audit/offline";
import { needing } from "../../support/requirements";
import { folderWith } from "../../support/scratch";

const EXECUTABLE = require.resolve("@openai/codex/bin/codex.js");

/** The provider's key is not set, so a run that Codex accepts ends before it can send anything. */
async function scratchHome() {
  const env = await offline();
  const provider = `[model_providers.none]\nname = "none"\nbase_url = "${env.HTTP_PROXY}"\nenv_key = "UNSET_KEY"`;
  const home = folderWith({
    ".codex/config.toml": `model_provider = "none"\n[analytics]\nenabled = false\n${provider}\n`,
    "shop/.git/HEAD": "ref: refs/heads/main\n",
    "shop/src/a.txt": "",
  });
  return { home, env: { ...env, PATH: process.env.PATH, HOME: home, CODEX_HOME: join(home, ".codex") } };
}

async function outputOf(args, { home, env }, folder = ".") {
  const codex = spawn(process.execPath, [EXECUTABLE, ...args], {
    env,
    cwd: join(home, folder),
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [codex.stdout, codex.stderr]) stream.on("data", (chunk) => (output += chunk));
  const [status] = await once(codex, "close");
  return { status, output };
}

async function refusalsOf(args, folder = ".") {
  const world = withCrontab(`0 9 * * * cd ${folder} && codex ${args.map((arg) => `'${arg}'`).join(" ")}`, {
    "~/shop/.git/HEAD": "",
    "~/shop/src/a.txt": "",
  });
  delete world.files["~/.git/HEAD"];
  const { tasks, findings } = await audit(world);
  assert.equal(tasks.length, 1, args.join(" "));
  const messages = findings.filter(({ code }) => code === "launch_refused").map(({ message }) => message);
  return { usage: messages.some((text) => /rejects/.test(text)), folder: messages.some((text) => /no git/.test(text)) };
}

const anywhere = spelled("-m big", "--model=big", "-mbig", "-c a=1", "--config b=2", "--dangerously-bypass-hook-trust");
const ofExec = spelled("--json", "--ephemeral", "-s read-only", "--color never", "-o out.md", "--add-dir /tmp", "-C .");
const doubtful = spelled(
  ...["--full-auto", "-a never", "-a untrusted", "--ask-for-approval on-request", "--search", "-q", "--last"],
  ...["--sandbox=full", "--json=1", "--approve-for-me", "-m", "--uncomitted", "--ignore-rules", "--no-alt-screen"],
);
const list = (option, maxLength) => fc.array(option, { maxLength }).map((options) => options.flat());
const commandLine = fc
  .tuple(
    list(fc.oneof(anywhere, anywhere, doubtful), 1).filter((words) => words.at(-1) !== "-m"),
    spelled("exec", "e"),
    list(fc.oneof(anywhere, ofExec, ofExec, doubtful), 3),
    often(fc.constant([]), spelled("resume --last", "resume --last -s read-only", "resume --last --json")),
    often(
      fc.constant(["Say hello."]),
      fc.constantFrom(["Say", "hello", "now."], ["- Say hello."], ["--", "- Say hello."]),
    ),
  )
  .map((parts) => parts.flat());

needing({ "a POSIX system": process.platform !== "win32" }).describe("the real Codex's command line", () => {
  it("is that of the version which the audit's messages name", () =>
    assert.ok(codexPackage.version.startsWith(`${KNOWN_CODEX_VERSION}.`)));

  it("has no option in its help that the audit rejects", async () => {
    const scratch = await scratchHome();
    for (const place of [[], ["exec"], ["exec", "resume"], ["exec", "fork"], ["exec", "review"]]) {
      const { output } = await outputOf([...place, "--help"], scratch);
      const options = [...output.matchAll(/^ {2,6}(?:(-\w), )?(--(?!help|version|cloud)[\w-]+)( <)?/gm)];
      assert.ok(options.length > 10);
      for (const [, short, long, valued] of options) {
        const value = { "--sandbox": "read-only", "--ask-for-approval": "never", "--color": "auto" }[long] ?? "x";
        for (const name of [short, long].filter(Boolean)) {
          const args = [...place, valued ? `${name}=${value}` : name, ...(place.length > 0 ? [] : ["exec"])];
          assert.equal((await refusalsOf(args)).usage, false, args.join(" "));
        }
      }
    }
  });

  it("rejects the same arguments", async () => {
    const scratch = await scratchHome();
    const outcomes = new Set();
    // Outside a repository, a command line that is accepted ends at the next check.
    for (const args of samples(commandLine, 80)) {
      const { status, output } = await outputOf(args, scratch);
      assert.equal((await refusalsOf(args)).usage, status === 2, `${args.join(" ")}\n${output}`);
      outcomes.add(status === 2);
    }
    assert.equal(outcomes.size, 2);
  });

  it("refuses the same folders", async () => {
    const scratch = await scratchHome();
    for (const [folder, ...options] of [
      ["."],
      ["shop/src"],
      [".", "-C", "shop"],
      ["shop", "--cd", ".."],
      [".", "--skip-git-repo-check"],
      [".", "--yolo"],
      [".", "--sandbox", "danger-full-access"],
    ]) {
      const args = ["exec", ...options, "Say hello."];
      const { output } = await outputOf(args, scratch, folder);
      assert.match(output, /Not inside a trusted directory|UNSET_KEY/);
      assert.equal(
        (await refusalsOf(args, folder)).folder,
        output.includes("Not inside"),
        `${folder}: ${args.join(" ")}`,
      );
    }
  });
});
