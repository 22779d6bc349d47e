import { Document, Pair, Scalar, YAMLMap, YAMLSeq } from "yaml";
import type { OrchPlan } from "../../protocol/orchPlan";

/** Keys whose values are names, which read better without quotes. */
const NAMES = new Set(
  "id kind role agent reason cap boundary conflict_policy tasks order depends_on related_to".split(" "),
);

/** A plan in YAML, laid out for importers that scan it by lines: each text on one line, lists of names on one line. */
export function toYaml(plan: OrchPlan): string {
  // `compat` quotes what YAML 1.1 would take for something else, such as `no` and `12:30`.
  const document = new Document(undefined, { compat: "yaml-1.1" });
  document.contents = toNode(plan, "");
  return document.toString({ directives: false, lineWidth: 0, flowCollectionPadding: false, doubleQuotedAsJSON: true });
}

function toNode(value: unknown, key: string): Scalar | YAMLSeq | YAMLMap {
  if (Array.isArray(value)) {
    const list = new YAMLSeq();
    list.items = value.map((item) => toNode(item, key));
    list.flow =
      value.length === 0 ||
      (key !== "warnings" && value.every((item) => typeof item === "string" && !item.includes(",")));
    return list;
  }
  if (typeof value === "object" && value !== null) {
    const map = new YAMLMap();
    map.items = Object.entries(value).map(([name, item]) => new Pair(new Scalar(name), toNode(item, name)));
    return map;
  }
  const scalar = new Scalar(value);
  if (typeof value === "string" && !(NAMES.has(key) && /^\p{L}[\p{L}\p{N}_.-]*$/u.test(value)))
    scalar.type = "QUOTE_DOUBLE";
  return scalar;
}
