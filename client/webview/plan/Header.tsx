import { exportPlan } from "../../../server/src/drawing/export";
import { figures } from "../../../server/src/drawing/summary";
import type { ExportFormat, PlanView, Shown } from "../../../server/src/protocol/preview";
import { RunButton, RunProgress } from "../board/RunProgress";
import type { Board } from "../board/useBoard";
import { ExportMenu } from "../ExportMenu";
import { send } from "../host";
import { setOptions } from "./actions";

const TABS = { graph: "Graph", timeline: "Timeline", locks: "Locks", yaml: "YAML", trace: "Trace" };
export type Tab = keyof typeof TABS;

interface Props {
  readonly shown: Shown;
  readonly plan: PlanView;
  readonly board: Board;
  readonly tab: Tab;
  readonly onTab: (tab: Tab) => void;
  readonly onShowNeeds: () => void;
}

export function Header({ shown, plan, board, tab, onTab, onShowNeeds }: Props) {
  const { lists, list } = shown.preview;
  return (
    <header class="header">
      <h1 class="unseen">Plan of {plan.name}</h1>
      <Tabs board={board} tab={tab} onTab={onTab} />
      {lists.length > 1 && (
        <select
          aria-label="List"
          value={list}
          onChange={(event) => setOptions(shown, { list: event.currentTarget.selectedIndex })}
        >
          {lists.map(({ name }, index) => (
            <option value={index}>{name}</option>
          ))}
        </select>
      )}
      <div class="header-buttons">
        <RunButton board={board} hasWork={plan.summary.waves > 0} />
        <ExportMenu items={exportsOf(plan)} />
      </div>
      <div class="standing">
        <ul class="figures" aria-label="Summary">
          {figures(plan.summary).map(({ text, meaning }) => (
            <li title={meaning}>{text.split(/(\d+)/).map((part, index) => (index % 2 ? <b>{part}</b> : part))}</li>
          ))}
        </ul>
        {board.run && <RunProgress run={board.run} onShowNeeds={onShowNeeds} />}
      </div>
    </header>
  );
}

function Tabs({ board, tab, onTab }: Pick<Props, "board" | "tab" | "onTab">) {
  // It is there before the run, which must not make the header wrap anew.
  const hasTimeline = board.canAct || board.run !== undefined || tab === "timeline";
  const names = (Object.keys(TABS) as Tab[]).filter((name) => name !== "timeline" || hasTimeline);
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const at = names.indexOf(tab);
    const next = {
      ArrowLeft: names.at(at - 1),
      ArrowRight: names[at + 1] ?? names[0],
      Home: names[0],
      End: names.at(-1),
    }[key];
    if (!next) return;
    onTab(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          type="button"
          role="tab"
          id={`tab-${name}`}
          aria-selected={name === tab}
          aria-controls="view"
          tabIndex={name === tab ? 0 : -1}
          onClick={() => onTab(name)}
        >
          {TABS[name]}
        </button>
      ))}
    </div>
  );
}

function exportsOf(plan: PlanView): Record<string, () => void> {
  const save = (format: ExportFormat) => () => send({ type: "save", format, text: exportPlan(format, plan) });
  return {
    "Copy YAML": () => send({ type: "copyText", format: "yaml" }),
    "Copy trace": () => send({ type: "copyText", format: "trace" }),
    "Copy Mermaid": () => send({ type: "copyMermaid", text: exportPlan("mermaid", plan) }),
    "Save as Mermaid…": save("mermaid"),
    "Save as SVG…": save("svg"),
    "Save as HTML…": save("html"),
  };
}
