import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

/** A label beside its control. `children` is given the id to put on the control. */
export function Field(props: { label: string; help?: string; children: (id: string) => ComponentChildren }) {
  const id = useId();
  return (
    <div class="field" title={props.help}>
      <label for={id}>{props.label}</label>
      {props.children(id)}
    </div>
  );
}

interface SelectProps<T extends string> {
  value: T;
  /** Each value with its words. */
  choices: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
  id?: string;
  /** The accessible name, when there is no label element. */
  label?: string;
}

export function Select<T extends string>({ value, choices, onChange, id, label }: SelectProps<T>) {
  return (
    <select id={id} aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
      {choices.map(([choice, words]) => (
        <option key={choice} value={choice}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Checkbox(props: { label: string; help?: string; checked: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="checkbox" title={props.help}>
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
