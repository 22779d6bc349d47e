import { useBoard } from "../board/useBoard";
import { Empty } from "../Empty";
import { send } from "../host";
import { useRemembered } from "../useRemembered";
import { Header, type Tab } from "./Header";
import { subjectOf, type LatestMessages } from "./latestMessages";
import { Notice } from "./Notice";
import { Planner } from "./Planner";
import { TextView } from "./TextView";

const EXAMPLE = `Use $select to plan:
1. Define the format.
   - id: format
   - scope: ["docs/format.md"]
2. Write the exporter.
   - depends_on: [format]
   - scope: ["src/export"]`;

export function PlanApp({ latest }: { latest: LatestMessages }) {
  const [tab, setTab] = useRemembered<Tab>("tab", "", "graph");
  const board = useBoard(latest.run, subjectOf(latest));
  const shown = latest.plan;
  if (!shown) return null;
  const { plan, refusal } = shown.preview;

  if (refusal !== undefined) {
    return (
      <Empty icon="warning" title="This file cannot be planned">
        <p>{refusal}</p>
      </Empty>
    );
  }
  if (!plan) {
    return (
      <Empty title="No task list in this file yet">
        <p>Put the marker line right above a list, and its plan appears here as you type.</p>
        <pre class="example">{EXAMPLE}</pre>
        <button type="button" class="button primary" onClick={() => send({ type: "openExample" })}>
          Open an example
        </button>
      </Empty>
    );
  }
  return (
    <>
      <Header shown={shown} plan={plan} board={board} tab={tab} onTab={setTab} />
      <div id="view" class="view" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        {tab === "yaml" || tab === "trace" ? (
          <TextView format={tab} revision={shown.revision} answer={latest.text} />
        ) : (
          <Planner key={subjectOf(latest)} tab={tab} latest={latest} shown={shown} plan={plan} board={board} />
        )}
      </div>
      <Notice notice={latest.notice} />
    </>
  );
}
