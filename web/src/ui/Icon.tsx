const PATHS = {
  first: "M4 3v10M12 3 7 8l5 5",
  back: "M10.5 3l-5 5 5 5",
  forward: "M5.5 3l5 5-5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  across: "M2.5 8h11M10 4.5 13.5 8 10 11.5",
  up: "M8 13.5v-11M4.5 6 8 2.5 11.5 6",
  add: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  maximise: "M9.5 3H13v3.5M6.5 13H3V9.5M13 3 9.5 6.5M3 13l3.5-3.5",
  download: "M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10",
  undo: "M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
};

type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** When it cannot act it says so but keeps the focus, so that stepping to the end does not strand a keyboard user. */
export function IconButton(props: { icon: IconName; label: string; onClick: () => void; disabled?: boolean }) {
  const { icon, label, onClick, disabled } = props;
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}
