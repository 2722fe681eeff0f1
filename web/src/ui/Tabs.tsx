interface Props<T extends string> {
  label: string;
  /** The id of the element that shows the selected tab. */
  panel: string;
  choices: readonly (readonly [T, string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Tabs<T extends string>({ label, panel, choices, value, onChange }: Props<T>) {
  function onKeyDown(event: KeyboardEvent, index: number) {
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const next = (wanted + choices.length) % choices.length;
    onChange(choices[next][0]);
    (event.currentTarget as HTMLElement).parentElement?.querySelectorAll("button")[next].focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {choices.map(([choice, words], index) => (
        <button
          key={choice}
          type="button"
          role="tab"
          aria-selected={choice === value}
          aria-controls={panel}
          tabIndex={choice === value ? 0 : -1}
          onClick={() => onChange(choice)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {words}
        </button>
      ))}
    </div>
  );
}
