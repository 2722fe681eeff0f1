import type { ComponentChildren } from "preact";
import { signed } from "../../format";
import "./bars.css";

export interface Bar {
  name: ComponentChildren;
  value: number;
  isSelected?: boolean;
  /** A starting point or a total, which has a figure but no bar. */
  isSum?: boolean;
}

interface Props {
  label: string;
  bars: Bar[];
  format?: (value: number) => string;
  /** The values that the scale must hold, if there are more than this page of them. */
  range?: [number, number];
}

/** A table whose figures are also drawn, leftwards when they are negative. */
export function Bars({ label, bars, format, range }: Props) {
  const values = [0, ...(range ?? bars.filter(({ isSum }) => !isSum).map(({ value }) => value))];
  const largest = Math.max(...[...values, ...bars.map(({ value }) => value)].map(Math.abs));
  const low = Math.min(...values);
  const across = (length: number) => `${(100 * length) / (Math.max(...values) - low || 1)}%`;
  return (
    <table class="bars" aria-label={label}>
      <tbody>
        {bars.map(({ name, value, isSelected, isSum }, index) => (
          <tr key={index} class={isSelected ? "selected" : isSum ? "sum" : ""}>
            <th scope="row">{name}</th>
            <td class="number">{format ? format(value) : signed(value, largest)}</td>
            <td class="track" aria-hidden="true">
              {!isSum && !Number.isNaN(value) && (
                <div
                  class={value < 0 ? "falling" : ""}
                  style={{ marginLeft: across(Math.min(value, 0) - low), width: across(Math.abs(value)) }}
                />
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
