import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import type { ProgramResult } from "../../../audit";

const PATIENCE_SECONDS = 30;

export const OUTPUT_LIMIT = 256_000_000;

/** Runs a program without a shell. A failure to start is an answer like any other. */
export function runProgram(program: string, args: readonly string[], input = ""): Promise<ProgramResult> {
  return new Promise((resolve) => {
    const options = {
      cwd: tmpdir(),
      timeout: PATIENCE_SECONDS * 1000,
      killSignal: "SIGKILL",
      maxBuffer: OUTPUT_LIMIT,
      windowsHide: true,
    } as const;
    const child = execFile(program, args, options, (error, output, errors) => {
      const silence = error?.killed ? `no answer in ${PATIENCE_SECONDS} seconds` : `it ended with ${error?.code ?? 0}`;
      resolve({ ok: !error, output, complaint: /\S.*/.exec(errors)?.[0].replace(/\.$/, "") ?? silence });
    });
    child.stdin?.on("error", () => undefined).end(input);
  });
}
