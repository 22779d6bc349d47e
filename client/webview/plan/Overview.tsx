import { useState } from "preact/hooks";
import type { Outlook, PlanView, Shown } from "../../../server/src/protocol/preview";
import { plural } from "../../../server/src/base/text/words";
import { onSingleClick } from "../clicks";
import { send } from "../host";
import { Icon } from "../Icon";
import { setOptions } from "./actions";
import { Chips } from "./Chips";
import type { LatestMessages } from "./latestMessages";

interface Props {
  readonly shown: Shown;
  readonly plan: PlanView;
  readonly answer: LatestMessages["outlook"];
  /** The figures then count only the waves that are left. */
  readonly inRun: boolean;
  readonly onGoTo: (id: string) => void;
}

const ADVICE_AT_FIRST = 4;

export function Overview({ shown, plan, answer, inRun, onGoTo }: Props) {
  const [listed, setListed] = useState(ADVICE_AT_FIRST);
  const advice = answer?.outlook.advice ?? [];
  const busy = answer?.revision !== shown.revision;
  const takesTurns = plan.canRunInParallel && !shown.options.parallel && plan.summary.waves > 1 && !inRun;
  return (
    <div class="overview">
      <section class="advice" aria-busy={busy}>
        <h2>{inRun ? "Shorten what is left" : "Shorten the plan"}</h2>
        {takesTurns && (
          <div>
            <p>These tasks take turns only because the file lists them in this order.</p>
            <button type="button" class="link" onClick={() => setOptions(shown, { parallel: true })}>
              See them in parallel
            </button>
          </div>
        )}
        {answer && advice.length > 0 ? (
          <ol>
            {advice.slice(0, listed).map(({ task, text, before, after, offer }) => (
              <li>
                <b class="gain">
                  {before} → {after}
                  <span> {after === 1 ? "wave" : "waves"}</span>
                </b>
                <div>
                  <p>{text}</p>
                  {task !== undefined && (
                    <button type="button" class="link" onClick={() => onGoTo(task)}>
                      Show {task}
                    </button>
                  )}
                  {offer && (
                    <button
                      type="button"
                      class="link"
                      onClick={onSingleClick(() => send({ type: "apply", revision: answer.revision, offer }))}
                    >
                      <Icon name="fix" />
                      {offer.title}
                    </button>
                  )}
                </div>
              </li>
            ))}
          </ol>
        ) : (
          !takesTurns && <p class="quiet-text">{answer ? noAdvice(plan) : "Trying edits…"}</p>
        )}
        {advice.length > listed && (
          <button type="button" class="link" onClick={() => setListed(Infinity)}>
            {advice.length - listed} more
          </button>
        )}
      </section>
      <section class="pace">
        {answer && answer.outlook.caps.length > 1 && <Agents shown={shown} plan={plan} caps={answer.outlook.caps} />}
        {plan.criticalPath.length > 1 && (
          <>
            <h2>Critical path</h2>
            <Chips ids={plan.criticalPath} onGoTo={onGoTo} path />
          </>
        )}
      </section>
    </div>
  );
}

function noAdvice({ summary: { waves } }: PlanView): string {
  if (waves === 0) return "Nothing is scheduled. Select a card to see why.";
  return waves === 1 ? "All that is scheduled already runs at once." : "No single edit was found that saves a wave.";
}

function Agents({ shown, plan, caps }: Pick<Props, "shown" | "plan"> & Pick<Outlook, "caps">) {
  const most = Math.max(...caps.map(({ waves }) => waves));
  const chosen = shown.options.cap;
  return (
    <>
      <h2>Try more or fewer agents</h2>
      <div class="agents">
        <p aria-hidden="true">
          <span>waves</span>
          <span>agents</span>
        </p>
        {caps.map(({ cap, waves }) => (
          <button
            type="button"
            key={cap}
            aria-pressed={cap === plan.cap}
            title={`${plural(cap, "agent")}: ${plural(waves, "wave")}. Click to ${cap === chosen ? "go back" : "see that plan"}.`}
            onClick={() => setOptions(shown, { cap: cap === chosen ? undefined : cap })}
          >
            <b>
              {waves}
              <span class="unseen"> {waves === 1 ? "wave" : "waves"} with </span>
            </b>
            <i style={{ height: `${2 + (34 * waves) / most}px` }} />
            <small>
              {cap}
              <span class="unseen"> {cap === 1 ? "agent" : "agents"}</span>
            </small>
          </button>
        ))}
      </div>
    </>
  );
}
