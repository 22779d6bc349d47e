import { roles } from "../formats/select/keys";
import { nearest } from "../../base/text/nearest";
import { quote, series } from "../../base/text/words";
import { itemRule } from "./rule";

const relatives: readonly [RegExp, string][] = [
  [/^(impl|dev|feat|cod|build|work)/, "implementation"],
  [/^(review|test|qa|verif|valid|check|gate)/, "checkpoint"],
  [/^(spec|design|schema|interface|api|arch)/, "contract"],
  [/^(integ|merge|glue|wir)/, "integration"],
];

export const unknownRole = itemRule("unknown_role", "warning", ({ source }, { syntax: { editor } }) => {
  const { role } = source;
  if (!role || roles.includes(role.value)) return undefined;
  const guess = nearest(role.value, roles)[0] ?? relatives.find(([pattern]) => pattern.test(role.value))?.[1];
  const wayOut = guess ? `Did you mean ${quote(guess)}?` : `Use ${series(roles, "or")}.`;
  return {
    span: role,
    message: `${quote(role.value)} is not a role, so it is kept but gives the task no precedence. ${wayOut}`,
    fixes: () =>
      (guess ? [guess] : roles).map((each) => ({
        title: `Change to ${quote(each)}`,
        edits: editor.setWord(source, "role", each),
      })),
  };
});
