import { useLayoutEffect, useRef } from "preact/hooks";
import type { PlanView, Shown } from "../../../server/src/protocol/preview";
import { setOptions } from "./actions";

interface CheckProps {
  readonly label: string;
  readonly title?: string;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

export const Check = ({ label, title, checked, onChange }: CheckProps) => (
  <label class="field" title={title}>
    <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
    {label}
  </label>
);

interface PlanProps {
  readonly shown: Shown;
  readonly plan: PlanView;
}

export const AssumeDisjoint = ({ shown, plan }: PlanProps) =>
  plan.canAssumeDisjoint ? (
    <Check
      label="Assume disjoint"
      title="Let tasks that name no path share a wave. Nothing shows that they keep to different files."
      checked={shown.options.assumeDisjoint ?? false}
      onChange={(assumeDisjoint) => setOptions(shown, { assumeDisjoint })}
    />
  ) : null;

export const Parallel = ({ shown, plan }: PlanProps) =>
  plan.canRunInParallel ? (
    <Check
      label="Parallel"
      title="Keep only the order that the text shows, as --parallel does. Separate files do not prove independence."
      checked={shown.options.parallel ?? false}
      onChange={(parallel) => setOptions(shown, { parallel })}
    />
  ) : null;

export function AgentsInput({ shown, plan }: PlanProps) {
  const { cap } = shown.options;
  const input = useRef<HTMLInputElement>(null);
  // The answer to one keystroke must not overwrite the next.
  useLayoutEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = String(cap ?? "");
  });
  return (
    <label
      class={cap === undefined ? "field" : "field trying"}
      title="The most tasks in one wave (cap). The file is not changed."
    >
      Agents
      <input
        ref={input}
        type="number"
        min="1"
        placeholder={String((cap === undefined && plan.cap) || "auto")}
        onInput={({ currentTarget: { value, valueAsNumber, validity } }) => {
          if (validity.valid) setOptions(shown, { cap: value === "" ? undefined : valueAsNumber });
        }}
      />
    </label>
  );
}

interface FilterProps {
  readonly streams: readonly string[];
  readonly stream: string;
  readonly onChange: (stream: string) => void;
}

export const WorkstreamFilter = ({ streams, stream, onChange }: FilterProps) =>
  streams.length === 0 ? null : (
    <select aria-label="Workstream" value={stream} onChange={(event) => onChange(event.currentTarget.value)}>
      <option value="">All tasks</option>
      <optgroup label="Workstream">
        {streams.map((name) => (
          <option value={name}>{name}</option>
        ))}
      </optgroup>
    </select>
  );
