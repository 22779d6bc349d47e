import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname } from "node:path";
import { outsideEditor } from "./profile.mjs";

const FLAGS = ["--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];

// The server has a process group of its own, so no signal reaches it: our exit must end it.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(1));

// Its launcher takes the first `node` on PATH, and under an older one than its own no extension activates.
const environment = (executable, env) => ({
  ...outsideEditor(env),
  PATH: dirname(executable) + delimiter + env.PATH,
  EXTENSIONS_GALLERY: "{}",
});

export function installInCodeServer(executable, flags, vsix, env) {
  execFileSync(executable, [...flags, "--install-extension", vsix], { env: environment(executable, env) });
}

/** Serves VS Code on a free loopback port until `stop()`, or until this process ends. */
export async function startCodeServer(executable, flags, env) {
  const server = spawn(executable, [...FLAGS, ...flags], { env: environment(executable, env), detached: true });
  const exited = once(server, "exit");
  const kill = () => {
    if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid, "SIGKILL");
  };
  process.once("exit", kill);
  server.once("exit", () => process.off("exit", kill));

  let log = "";
  const host = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      log += chunk;
      const address = /listening on http:\/\/([\d.:]+)\//.exec(log);
      if (address) resolve(address[1]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    exited.then(() => reject(new Error(`code-server ended before it listened:\n${log}`)), reject);
  });

  return {
    /** The address that opens `folder`. `paths` holds what desktop VS Code takes as flags, such as `extensionTestsPath`. */
    address(folder, paths = {}) {
      const payload = Object.entries(paths).map(([name, path]) => [name, `vscode-remote://${host}${encodeURI(path)}`]);
      return `http://${host}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`;
    },
    async stop() {
      kill();
      await exited;
    },
  };
}
