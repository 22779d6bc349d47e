import { dirname } from "node:path";
import { Uri } from "vscode";
import { remember } from "../../../server/src/base/memo";
import type { AuditInputs } from "../../../server/src/protocol/audit";

type Paths = Record<"read" | "lookedFor" | "listed", ReadonlySet<string>>;

const pathsByInputs = new WeakMap<AuditInputs, Paths>();

/** As the editor spells them, which on Windows is with a small drive letter. */
const spelt = (paths: readonly string[]) => new Set(paths.map((path) => Uri.file(path).fsPath));

const pathsOf = (inputs: AuditInputs): Paths =>
  remember(pathsByInputs, inputs, () => ({
    read: spelt(inputs.read),
    lookedFor: spelt(inputs.lookedFor),
    listed: spelt(inputs.listed),
  }));

export const wasRead = (inputs: AuditInputs, { scheme, fsPath }: Uri): boolean =>
  scheme === "file" && pathsOf(inputs).read.has(fsPath);

/** Whether an audit may come out differently once this file or folder appears or goes. */
export function dependsOnPresence(inputs: AuditInputs, uri: Uri): boolean {
  const { lookedFor, listed } = pathsOf(inputs);
  return (
    wasRead(inputs, uri) || (uri.scheme === "file" && (lookedFor.has(uri.fsPath) || listed.has(dirname(uri.fsPath))))
  );
}
