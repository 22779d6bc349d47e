// The real OpenClaw on a scratch home. Its scheduler is switched off, so no job ever runs.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { cached, condaPackage } from "../../../scripts/programs.mjs";
import { executable } from "../cli";
import { eventually } from "../eventually";
import { offline } from "./offline";

const OPENCLAW = "openclaw@2026.9.6";

/** A PATH without `crontab`, so that the audit does not read the developer's table. */
function installOpenClaw() {
  const node = join(condaPackage("nodejs=24"), "bin");
  const installed = cached(OPENCLAW, (folder) =>
    execFileSync("npm", ["install", "--prefix", folder, "--ignore-scripts", "--no-audit", OPENCLAW], {
      env: { ...process.env, PATH: node + delimiter + process.env.PATH },
      stdio: "ignore",
    }),
  );
  return join(installed, "node_modules/.bin") + delimiter + node;
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  return port;
}

/** Starts a gateway in `home`, which must have a `.openclaw` folder. */
export async function startGateway(home) {
  const PATH = installOpenClaw();
  const log = join(home, "gateway.log");
  const config = {
    gateway: { mode: "local", port: await freePort(), bind: "loopback", auth: { mode: "token", token: "scratch" } },
    logging: { file: log },
    update: { checkOnStart: false },
    models: { catalogRefresh: { enabled: false } },
    cron: { enabled: false },
    plugins: { enabled: false },
  };
  writeFileSync(join(home, ".openclaw/openclaw.json"), JSON.stringify(config));
  const env = {
    HOME: home,
    PATH,
    OPENCLAW_OFFLINE: "1",
    OPENCLAW_DISABLE_BONJOUR: "1",
    OPENCLAW_NO_AUTO_UPDATE: "1",
    OPENCLAW_SKIP_CHANNELS: "1",
    ...(await offline()),
  };
  const gateway = spawn("openclaw", ["gateway", "run"], { env, cwd: home, detached: true, stdio: "ignore" });
  const run = (command, args) => spawnSync(command, args, { env, cwd: home, encoding: "utf8" });
  return {
    ready: eventually(() => assert.match(existsSync(log) ? readFileSync(log, "utf8") : "", /"gateway ready"/), 300_000),
    openclaw: (...args) => run("openclaw", args),
    orchplan: (...args) => run(process.execPath, [executable, ...args]),
    stop: () => process.kill(-gateway.pid, "SIGKILL"),
  };
}
