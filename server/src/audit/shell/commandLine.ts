// What the readers of the agents' command lines share.
import type { Value } from "./value";

export interface RejectedArgument {
  readonly argument: Value;
  /** The fact and the remedy. */
  readonly reason: string;
  /** Another version of the agent may well have this option. */
  readonly isUnknownOption?: boolean;
}

export interface CommandLine {
  /** By their first names, in the order given. */
  readonly options: readonly (readonly [string, string | undefined])[];
  readonly operands: readonly Value[];
  readonly rejected: readonly RejectedArgument[];
}

export interface Arguments {
  /** Some argument is only known at run time, and may be any option. */
  readonly incomplete: boolean;
  has(...names: string[]): boolean;
  all(name: string): string[];
  last(name: string): string | undefined;
}

export function argumentsOf({ options, operands }: Omit<CommandLine, "rejected">): Arguments {
  const all = (wanted: string) => options.flatMap(([name, value]) => (name === wanted ? (value ?? []) : []));
  return {
    incomplete: operands.slice(0, -1).some(({ known }) => !known),
    has: (...names) => options.some(([name]) => names.includes(name)),
    all,
    last: (name) => all(name).at(-1),
  };
}

export const isOption = (argument: Value | undefined): boolean => /^-./s.test(argument?.passage.text ?? "");

/** Such as a prompt that opens with a list item. */
export const isDashedProse = ({ passage }: Value): boolean => /^-[^=]*\s/.test(passage.text);

export const DASHED_PROMPT = 'A prompt that starts with "-" is taken for an option. Put -- before it.';
