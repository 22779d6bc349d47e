// The audit against the programs themselves, each on a scratch home or for a scratch user.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { program } from "../../../scripts/programs.mjs";
import { runSetupOf } from "../../../server/src/audit/chain/runSetup";
import { nodeMachine } from "../../../server/src/hosts/node/audit/machine";
import { AWKWARD, skill } from "../../support/audit/homes";
import { offline } from "../../support/audit/offline";
import { executable } from "../../support/cli";
import { needing } from "../../support/requirements";
import { folderWith } from "../../support/scratch";

async function listedByCodex(home, cwds) {
  const env = { PATH: process.env.PATH, HOME: home, CODEX_HOME: join(home, ".codex"), ...(await offline()) };
  const codex = spawn(process.execPath, [require.resolve("@openai/codex/bin/codex.js"), "app-server"], {
    env,
    cwd: home,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const exited = once(codex, "exit");
  const send = (message) => codex.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "orchplan-test", version: "1" } } });
  send({ method: "initialized" });
  send({ id: 2, method: "skills/list", params: { cwds } });
  try {
    for await (const line of createInterface(codex.stdout))
      if (JSON.parse(line).id === 2) return JSON.parse(line).result.data;
  } finally {
    codex.stdin.end();
    codex.kill();
    await exited;
  }
}

needing({ "a POSIX system": process.platform !== "win32" }).describe("the real Codex", () => {
  it("lists the same skills, switches and rejections as the audit finds", async () => {
    const plain = "---\ndescription: d\n---\n";
    const skills = {
      plain,
      "plain/inner": plain,
      "a/b/c/d/e/sixth": plain,
      "a/b/c/d/e/f/seventh": plain,
      ".hidden/inside": plain,
      renamed: skill("Other  Name"),
      twin: plain,
      "off-by-path": plain,
      "off-by-name": plain,
      "off-by-folder": plain,
      crlf: plain.replaceAll("\n", "\r\n"),
      spaces: "--- \ndescription: d\n---  \n",
      numbers: "---\nname: 12\ndescription: 3\n---\n",
      colon: "---\ndescription: Use when: asked\nargument-hint: [a] [b]\n---\n",
      backtick: "---\ndescription: `a` b\n---\n",
      "other-key-twice": "---\ndescription: d\ntags: a\ntags: b\n---\n",
      template: "---\ndescription: d\nauthor: {{name}}\n---\n",
      bang: "---\ndescription: !important d\n---\n",
      "core-tag": "---\ndescription: d\nversion: !!int 2\ntags: !mine [a]\n---\n",
      "tab-before-list": "---\ndescription:\td\nmetadata:\n  tags: \t[a, \tb]\n---\n",
      control: "---\ndescription: a\u001bb\n---\n",
      "loose-lines": '---\ndescription: "a\nb"\ntags: [\na,\nb\n]\n---\n',
      "long-description": `---\ndescription: ${"x".repeat(2000)}\n---\n`,
      "long-name": skill("x".repeat(65)),
      marked: `\uFEFF${plain}`,
      bare: "# Bare",
      "blank-first": `\n${plain}`,
      undescribed: "---\nname: undescribed\n---\n",
      empty: '---\ndescription: ""\n---\n',
      list: "---\ndescription: [a, b]\n---\n",
      twice: "---\ndescription: a\ndescription: b\n---\n",
      unclosed: '---\ndescription: "a\n---\n',
      tab: "---\ndescription: d\nmetadata:\n\tx: y\n---\n",
      metadata: "---\ndescription: d\nmetadata: text\n---\n",
    };
    const plugin = (name, version) => ({
      [`.codex/plugins/cache/store/${name}/${version}/.codex-plugin/plugin.json`]: JSON.stringify({ name }),
      [`.codex/plugins/cache/store/${name}/${version}/skills/v${version.at(2)}/SKILL.md`]: plain,
    });
    const elsewhere = [
      ".agents/skills/twin",
      "outside/linked",
      "outside/file",
      "pack/skills/packed",
      "work/.agents/skills/above",
      "work/repo/.agents/skills/root",
      "work/repo/web/.codex/skills/near",
      "work/repo/web/src/.agents/skills/below",
      "work/loose/.agents/skills/own",
    ];
    const home = folderWith({
      ...Object.fromEntries(Object.entries(skills).map(([folder, text]) => [`.codex/skills/${folder}/SKILL.md`, text])),
      ...Object.fromEntries(elsewhere.map((folder) => [`${folder}/SKILL.md`, plain])),
      ...plugin("on", "1.9.0"),
      ...plugin("on", "1.10.0"),
      ...plugin("unlisted", "1.0.0"),
      "pack/.claude-plugin/plugin.json": '{"name":"pack"}',
      ".codex/skills/lower/skill.md": plain,
      "work/repo/.git/HEAD": "",
      ".codex/config.toml": [
        '[analytics]\nenabled = false\n[plugins."on@store"]\nenabled = true',
        ...[
          'path = "~/.codex/skills/off-by-path/SKILL.md"',
          'name = "off-by-name"',
          'path = "skills/off-by-folder"',
        ].map((which) => `[[skills.config]]\n${which}\nenabled = false`),
      ].join("\n"),
    });
    const links = {
      alias: "outside/linked",
      pack: "pack/skills",
      "plain/loop": ".codex/skills",
      "lower/x/SKILL.md": "outside/file/SKILL.md",
    };
    mkdirSync(join(home, ".codex/skills/lower/x"));
    for (const [name, target] of Object.entries(links))
      symlinkSync(join(home, target), join(home, ".codex/skills", name));

    const listings = await listedByCodex(home, [join(home, "work/repo/web"), join(home, "work/loose")]);
    assert.equal(listings.length, 2);
    for (const { cwd, skills, errors } of listings) {
      const theirs = [
        ...skills.map(({ name, path, enabled }) => `${path} ${name} ${enabled}`),
        ...errors.map(({ path }) => `${realpathSync(path)} invalid`),
      ];
      const ours = runSetupOf(nodeMachine(home), { agent: "codex" }, cwd).environment.skills.map(
        ({ name, path, fault, disabled }) => (fault ? `${path} invalid` : `${path} ${name} ${!disabled}`),
      );
      // Codex unpacks some built-in skills that only its feature flags switch on.
      const compared = ours.filter((entry) => !entry.includes("/.system/") || theirs.includes(entry));
      assert.deepEqual(compared.sort(), [...new Set(theirs)].sort());
    }
  });
});

// Only root can make a scratch user, and the table of whoever runs the tests is never touched.
needing({ "root on Linux": process.platform === "linux" && process.getuid() === 0 }).describe(
  "the real crontab",
  () => {
    const user = `orchplan${process.pid}`;
    let run;

    before(() => {
      const crontab = program("crontab");
      const home = folderWith({ "new.md": `${AWKWARD}\n` });
      chmodSync(home, 0o755);
      execFileSync("useradd", ["--no-create-home", "--home-dir", home, user]);
      // The checkout and its Node may be in a folder that another user cannot enter.
      cpSync(dirname(executable), join(home, "dist"), { recursive: true });
      cpSync(process.execPath, join(home, "bin/node"));
      const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, user])));
      const env = { HOME: home, PATH: `${join(home, "bin")}:${dirname(crontab)}` };
      run = (command, args, input?) => spawnSync(command, args, { uid, gid, env, input, cwd: home, encoding: "utf8" });
    });
    after(() => {
      run("crontab", ["-r"]);
      execFileSync("userdel", [user]);
    });

    it("is audited and repaired, and the rest of the table stays as it was", () => {
      const audit = () => JSON.parse(run("node", ["dist/orchplan.cjs", "audit", "--format", "json"]).stdout);
      assert.deepEqual([audit().tasks, audit().evidenceLimits], [[], []]);

      const table = (prompt) => `# mine\nPATH=/nowhere\n0 0 1 1 * codex exec ${prompt} >> log\n0 0 1 1 * true\n`;
      assert.equal(run("crontab", ["-"], table("'Run $gone.'")).status, 0);
      assert.deepEqual(
        audit().findings.map(({ code, line }) => `${code} ${line}`),
        ["command_missing 3", "launch_refused 3", "skill_missing 3"],
      );

      assert.equal(
        run("node", ["dist/orchplan.cjs", "repair", "cron-3", "--prompt-file", "new.md", "--apply"]).status,
        0,
      );
      const saved = run("crontab", ["-l"]).stdout;
      const [word] = saved.match(/(?<=exec ).*(?= >>)/);
      assert.equal(saved, table(word));
      assert.equal(
        execFileSync("sh", ["-c", `printf %s ${word.replace(/\\([\\%])/g, "$1")}`], { encoding: "utf8" }),
        AWKWARD,
      );
    });
  },
);
