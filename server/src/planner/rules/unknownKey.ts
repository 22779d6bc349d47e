import { filterMap } from "../../base/collections";
import { replace } from "../../base/text/edit";
import { quote } from "../../base/text/words";
import { intendedKey, labelOf } from "../formats/select/keys";
import { keyWithoutColon } from "../formats/select/keyWithoutColon";
import { type Item, proseOf } from "../formats/select/syntax";
import { type RuleFinding, suspectedItemRule } from "./rule";

export const unknownKey = suspectedItemRule(
  "unknown_key",
  "warning",
  (_task, { item }) => keysMeantIn(item, () => true).length > 0,
  (_task, { item, plan }) => keysMeantIn(item, (id) => plan.ids.holdersOf(id).length > 0),
);

const keysMeantIn = (item: Item, isId: (id: string) => boolean): RuleFinding[] => [
  ...filterMap(item.notes, ({ label }) => {
    const key = label && intendedKey(label);
    if (!key) return undefined;
    return {
      span: label.name,
      message: `${quote(label.spelling)} is not a key, so this line is only description. Did you mean ${quote(key)}?`,
      fixes: () => [{ title: `Change to ${quote(key)}`, edits: [replace(label.name, key)] }],
    };
  }),
  ...filterMap(proseOf(item), (line) => {
    const meant = line === item.pieces[0] ? undefined : keyWithoutColon(line, isId);
    if (!meant) return undefined;
    const { key, span } = meant;
    return {
      span,
      message: `A key needs a colon after it, so this line is only text. Did you mean ${quote(`${key}:`)}?`,
      fixes: () => [{ title: `Change to ${quote(`${key}:`)}`, edits: [replace(span, `${key}: `)] }],
    };
  }),
  ...filterMap(item.notes, ({ content, label: labelInPlace }) => {
    const label = labelInPlace ? undefined : labelOf(content);
    const { key, value } = label ?? {};
    const isMeant =
      (key === "scope" && /^\S*\/|^\\?\[/.test(value?.value ?? "")) || (key === "id" && !/\s/.test(value?.value ?? ""));
    if (!label || !isMeant) return undefined;
    return {
      span: label.name,
      message: `This ${quote(label.spelling)} is nested under plain text, so it is only description. Move it up to its task, or put a nested task under "subtasks:".`,
    };
  }),
];
