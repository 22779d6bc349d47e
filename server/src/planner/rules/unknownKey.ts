import { filterMap } from "../../base/collections";
import { intendedKey } from "../formats/select/keys";
import { replace } from "../../base/text/edit";
import { quote } from "../../base/text/words";
import { taskRule } from "./rule";

export const unknownKey = taskRule("unknown_key", "warning", (_task, { item }) =>
  filterMap(item.notes, ({ label }) => {
    const key = label && intendedKey(label);
    if (!key) return undefined;
    return {
      span: label.name,
      message: `${quote(label.spelling)} is not a key, so this line is only description. Did you mean ${quote(key)}?`,
      fixes: () => [{ title: `Change to ${quote(key)}`, edits: [replace(label.name, key)] }],
    };
  }),
);
