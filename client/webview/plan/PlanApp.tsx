import { useEffect } from "preact/hooks";
import { focusFirstNeed } from "../board/NeedsYou";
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
  const board = useBoard(latest, subjectOf(latest));
  const [selected, select] = useRemembered<string | undefined>("selected", subjectOf(latest), undefined);
  const [details, setDetails] = useRemembered("details", "", true);
  const [grantedWish, grantWish] = useRemembered("wish", "", 0);
  const shown = latest.plan;
  const showNeeds = () => {
    if (tab === "yaml" || tab === "trace") setTab("graph");
    select(undefined);
    setDetails(true);
    focusFirstNeed();
  };
  const wish = shown && latest.run?.wish;
  useEffect(() => {
    if (!wish || wish.ticket === grantedWish) return;
    grantWish(wish.ticket);
    if (wish.part === "needs") showNeeds();
    else setTab(wish.part);
  }, [wish?.ticket]);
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
      <Header shown={shown} plan={plan} board={board} tab={tab} onTab={setTab} onShowNeeds={showNeeds} />
      <div id="view" class="view" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        {tab === "yaml" || tab === "trace" ? (
          <TextView format={tab} revision={shown.revision} answer={latest.text} />
        ) : (
          <Planner
            key={subjectOf(latest)}
            {...{ tab, latest, shown, plan, board, selected, select, details, setDetails }}
          />
        )}
      </div>
      <Notice notice={latest.notice} />
    </>
  );
}
