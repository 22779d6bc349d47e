// Opens examples/ in a real VS Code with the extension loaded.
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { node, root, run } from "./project.mjs";

node("scripts/build.mjs");

// These need the packages, which a fresh clone did not have until now.
const { chooseEditor } = await import("./editor/choose.mjs");
const { startCodeServer } = await import("./editor/codeServer.mjs");
const { addGreeter, createProfile, outsideEditor } = await import("./editor/profile.mjs");
const { cacheFolder } = await import("./programs.mjs");

const examples = join(root, "examples");
const example = join(examples, "tasks.md");
const profile = join(cacheFolder, "profile");
const flags = createProfile(profile);
const { desktop, codeServer } = await chooseEditor();

if (desktop) {
  console.log(`Opening ${examples} in ${desktop}`);
  run(desktop, [...flags, "--disable-workspace-trust", `--extensionDevelopmentPath=${root}`, examples, example], {
    env: outsideEditor(process.env),
    stdio: "ignore",
  });
} else {
  addGreeter(profile);
  // The editor has a terminal, so even on loopback it asks for a password.
  const password = randomBytes(12).toString("hex");
  const server = await startCodeServer(
    codeServer,
    [...flags, "--auth=password", `--config=${join(profile, "code-server.yaml")}`],
    { ...process.env, PASSWORD: password, HASHED_PASSWORD: undefined },
  );
  const address = server.address(examples, { extensionDevelopmentPath: root });
  console.log(
    `VS Code is running with OrchPlan. Ctrl+C stops it.\n\n  Address:  ${address}\n  Password: ${password}\n`,
  );
}
