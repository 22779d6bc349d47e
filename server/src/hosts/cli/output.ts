import { printable } from "../../base/text/words";

/** Everything that a command prints passes here, so no document can drive the terminal. */
const safe = (text: string): string => text.split("\n").map(printable).join("\n").replace(/\n?$/, "\n");

export function print(text: string): void {
  process.stdout.write(safe(text));
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, 2));
}

export function note(text: string): void {
  process.stderr.write(safe(text));
}

/** The exit status when the job could not be done. 1 means that it was done, and found faults. */
export const REFUSED = 2;

export function refuse({ message }: Error): void {
  note(`orchplan: ${printable(message)}`);
  process.exitCode = REFUSED;
}
