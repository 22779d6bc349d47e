// Reads what Claude Code, Codex and Gemini CLI give their pre-edit hooks.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

export interface FileEdit {
  /** Absolute. */
  readonly path: string;
  /** The text that the edit replaces and the text that it puts there, where the input tells. */
  readonly texts: () => [string, string] | undefined;
}

export interface Edits {
  readonly cwd: string;
  readonly files: readonly FileEdit[];
}

const FILE_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit", "write_file", "replace"];

type Fields = Readonly<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});

const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** No files for another tool, another event, or input of another shape. */
export function editsIn(json: unknown): Edits {
  const { cwd: given, hook_event_name: event = "PreToolUse", tool_name: tool, tool_input } = fieldsOf(json);
  const cwd = resolve(textOf(given) ?? ".");
  const input = fieldsOf(tool_input);
  if (event !== "PreToolUse" && event !== "BeforeTool") return { cwd, files: [] };
  if (tool === "apply_patch") return { cwd, files: editsOfPatch(textOf(input.command) ?? "", cwd) };
  const name = textOf(input.file_path ?? input.notebook_path);
  if (!name || !FILE_TOOLS.includes(textOf(tool) ?? "")) return { cwd, files: [] };
  const path = resolve(cwd, name);
  return { cwd, files: [{ path, texts: () => textsOfEdit(path, input) }] };
}

function textsOfEdit(path: string, input: Fields): [string, string] | undefined {
  const content = textOf(input.content);
  if (content !== undefined) return existsSync(path) ? [readFileSync(path, "utf8"), content] : undefined;
  const edits = Array.isArray(input.edits) ? input.edits.map(fieldsOf) : [input];
  const joined = (name: string): string => edits.map((edit) => textOf(edit[name]) ?? name).join("\n");
  return [joined("old_string"), joined("new_string")];
}

function editsOfPatch(patch: string, cwd: string): FileEdit[] {
  const headers = [...patch.matchAll(/^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/gm)];
  return headers.map(({ 1: action, 2: name = "", index }, position) => {
    const next = headers[position + 1];
    const lines = patch.slice(index, next?.index).split("\n");
    const side = (sign: string): string =>
      lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : [])).join("\n");
    const isInPlace = action === "Update File" && next?.[1] !== "Move to";
    return { path: resolve(cwd, name.trim()), texts: () => (isInPlace ? [side("-"), side("+")] : undefined) };
  });
}
