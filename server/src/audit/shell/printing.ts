import type { Machine } from "../machine";
import { originOf } from "../reading/passage";
import { pathIn, type Scope } from "./scope";
import { joinValues, knownText, textValue, unknownAt, type Value } from "./value";

/** What a command prints, for the few that scripts use to build a prompt or a path. */
export function printedBy(
  machine: Machine,
  program: Value,
  operands: readonly Value[],
  scope: Scope,
  read: (name: Value) => Value,
): Value | undefined {
  const at = originOf(program.passage);
  const first = knownText(operands[0]);
  const text = (printed: string | undefined) => (printed === undefined ? unknownAt(at) : textValue(printed, at));
  switch (machine.path.basename(program.passage.text)) {
    case "cat":
      return operands.length > 0 ? joinValues(operands.map(read), at) : scope.input;
    case "echo":
      return joinValues(operands, at, " ");
    case "printf":
      return (
        (/^%s(\\n)?$/.test(first ?? "") ? operands[1] : first?.includes("%") ? undefined : operands[0]) ?? unknownAt(at)
      );
    case "pwd":
      return text(scope.folder);
    case "dirname":
      return text(first && machine.path.dirname(first));
    case "realpath":
    case "readlink": {
      const path = pathIn(machine, scope, first);
      return text(path && machine.realPath(path));
    }
    case "which":
    case "command":
      return operands[0] && { ...operands[0], literal: undefined };
    default:
      return undefined;
  }
}
