import { useState } from "preact/hooks";

interface Props {
  id?: string;
  value: number | undefined;
  /** What an empty box stands for. */
  usual?: number;
  isWhole?: boolean;
  min?: number;
  max?: number;
  placeholder?: string;
  onChange: (value: number | undefined) => void;
}

/** With a decimal point or comma, as any keyboard or input method types them. */
function decimalFrom(text: string): number {
  const plain = text.normalize("NFKC").replace(/[,。]/, ".").replace("−", "-");
  return plain.trim() ? Number(plain) : Number.NaN;
}

export function NumberInput({ id, value, usual, isWhole, min, max, placeholder, onChange }: Props) {
  // What is being typed ("", "0.", "1e") stays as it is until the focus leaves.
  const [draft, setDraft] = useState<{ text: string; value: number | undefined } | undefined>(undefined);
  function type(field: HTMLInputElement) {
    const read = isWhole ? field.valueAsNumber : decimalFrom(field.value);
    const typed = Number.isFinite(read) ? read : undefined;
    setDraft({ text: field.value, value: typed ?? usual });
    onChange(typed);
  }
  const text = draft && draft.value === value ? draft.text : String(value ?? "");
  const shared = {
    id,
    value: text,
    placeholder,
    onInput: (event: Event) => type(event.currentTarget as HTMLInputElement),
    onBlur: () => setDraft(undefined),
  };
  if (isWhole) return <input {...shared} type="number" min={min} max={max} step={1} />;
  const read = decimalFrom(text);
  const fits = read >= (min ?? read) && read <= (max ?? read);
  // A browser's own number box drops a comma unseen, and so reads "0,5" as 5.
  return <input {...shared} type="text" inputMode="decimal" autocomplete="off" aria-invalid={text !== "" && !fits} />;
}
