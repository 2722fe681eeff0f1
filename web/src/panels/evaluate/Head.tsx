import type { ComponentChildren } from "preact";

/** A table's headings. Those at the places in `numbers` stand over figures. */
export function Head({ names, numbers }: { names: ComponentChildren[]; numbers: number[] }) {
  return (
    <thead>
      <tr>
        {names.map((name, place) => (
          <th key={place} scope="col" class={numbers.includes(place) ? "number" : ""}>
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}
