import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PlanView, TaskFinding, Shown, TaskView } from "../../../server/src/protocol/preview";
import { unique } from "../../../server/src/base/collections";
import { shorten } from "../../../server/src/base/text/words";
import { onSingleClick } from "../clicks";
import { send } from "../host";
import { Icon, IconButton, type IconName } from "../Icon";
import { changeDependency, removalLabel } from "./actions";
import { Chips } from "./Chips";
import type { LatestMessages } from "./latestMessages";

interface Props {
  readonly task: TaskView;
  readonly shown: Shown;
  readonly plan: PlanView;
  readonly fixes: LatestMessages["fixes"];
  readonly onGoTo: (id: string) => void;
  readonly onClose: () => void;
  /** How the task is doing in a run, which comes before what the plan says about it. */
  readonly children: ComponentChildren;
}

const ICONS: Record<TaskFinding["severity"], IconName> = {
  error: "broken",
  warning: "warning",
  info: "info",
  hint: "info",
};

export function TaskDetails({ task, shown, plan, fixes, onGoTo, onClose, children }: Props) {
  const { id } = task;
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => section.current?.parentElement?.scrollTo(0, 0), [id]);
  useEffect(() => {
    if (task.problems.length > 0) send({ type: "askFixes", task: id });
  }, [id, shown.revision]);
  const waitsFor = unique([...task.dependsOn, ...task.comesAfter]);
  const unlocks = plan.tasks.filter(({ dependsOn, comesAfter }) => dependsOn.includes(id) || comesAfter.includes(id));
  const implied = (waiting: string, earlier: string) => (
    <span
      class="chip-note"
      title={plan.graph.edges.find(({ from, to }) => from === earlier && to === waiting)?.description}
    >
      implied
    </span>
  );
  const doneMark = (other: string) =>
    plan.tasks.some((each) => each.id === other && each.done) && <span class="chip-note">done</span>;
  const remover = (waiting: string, dependency: string) =>
    plan.editable && (
      <IconButton
        icon="close"
        label={removalLabel(waiting, dependency)}
        onClick={onSingleClick(() => changeDependency(shown, { action: "remove", task: waiting, dependency }))}
      />
    );

  return (
    <section class="task" ref={section} aria-label="Selected task">
      <div class="task-head">
        <h2 dir="auto">{task.title || id}</h2>
        <IconButton icon="source" label="Edit in the file" onClick={() => send({ type: "reveal", id, focus: true })} />
        <IconButton icon="close" label="Deselect" onClick={onClose} />
      </div>
      {children}
      <div class="why">
        <h3>{task.place}</h3>
        <p>{task.reason.text}</p>
        {task.reason.clash && (
          <dl class="clash">
            {task.reason.clash.map((side) => (
              <>
                <dt>{side.task}</dt>
                <dd>{side.entry}</dd>
              </>
            ))}
          </dl>
        )}
      </div>
      {task.problems.map(({ severity, message }, index) => (
        <div class="problem">
          <Icon name={ICONS[severity]} />
          <div>
            <p>
              <span class="unseen">{severity}: </span>
              {message}
            </p>
            {fixes?.task === id &&
              fixes.fixes[index]?.map((offer) => (
                <button
                  type="button"
                  class="link"
                  onClick={onSingleClick(() => send({ type: "apply", revision: fixes.revision, offer }))}
                >
                  <Icon name="fix" />
                  {offer.title}
                </button>
              ))}
          </div>
        </div>
      ))}
      <dl class="facts">
        {(waitsFor.length > 0 || plan.editable) && (
          <>
            <dt>Waits for</dt>
            <dd>
              <Chips
                ids={waitsFor}
                onGoTo={onGoTo}
                extra={(other) => (
                  <>
                    {doneMark(other)}
                    {task.dependsOn.includes(other) ? remover(id, other) : implied(id, other)}
                  </>
                )}
              >
                {plan.editable && <AddDependency key={id} task={task} shown={shown} plan={plan} />}
              </Chips>
            </dd>
          </>
        )}
        {unlocks.length > 0 && (
          <>
            <dt>Unlocks</dt>
            <dd>
              <Chips
                ids={unlocks.map((other) => other.id)}
                onGoTo={onGoTo}
                extra={(waiting) =>
                  unlocks.some((other) => other.id === waiting && other.dependsOn.includes(id))
                    ? remover(waiting, id)
                    : implied(waiting, id)
                }
              />
            </dd>
          </>
        )}
        {task.locks.length > 0 && (
          <>
            <dt>Scope</dt>
            <dd class="code">
              {task.locks.map(({ entry, isShared }) => (isShared ? `${entry} (shared)` : entry)).join(", ")}
            </dd>
          </>
        )}
      </dl>
      <button type="button" class="button" onClick={() => send({ type: "copyBrief", id })}>
        <Icon name="copy" /> Copy worker brief
      </button>
    </section>
  );
}

/** The keyboard's way to do what a drag does. Choosing and adding are two steps, since arrow keys change a closed list. */
function AddDependency({ task, shown, plan }: Pick<Props, "task" | "shown" | "plan">) {
  const [open, setOpen] = useState(false);
  const list = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => list.current?.focus(), [open]);
  const others = plan.tasks.filter(({ id }) => id !== task.id && !task.dependsOn.includes(id));
  if (others.length === 0) return task.dependsOn.length === 0 ? <>nothing</> : null;
  const toggle = () => {
    const dependency = list.current?.value;
    if (dependency) changeDependency(shown, { action: "add", task: task.id, dependency });
    setOpen(!open);
  };
  return (
    <span class="add-dependency">
      {open && (
        <select ref={list} aria-label="Task to wait for">
          <option value="">Choose a task</option>
          {others.map(({ id, title }) => (
            <option value={id}>{`${id}: ${shorten(title, 60)}`}</option>
          ))}
        </select>
      )}
      <button type="button" class="link" onClick={toggle}>
        <Icon name="plus" />
        {open ? "Add" : "Add dependency"}
      </button>
    </span>
  );
}
