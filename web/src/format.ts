/** Numbers as text. Both languages write them alike. */
import { places } from "./state/inputs";

const NOT_MEASURED = "–";
const grouped = new Intl.NumberFormat("en");
const significant = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

const withMinus = (text: string) => text.replaceAll("-", "−");

/** To the chosen number of places, or in powers of ten where that would show nothing or too much. */
export function decimal(value: number, digits = places.value): string {
  if (Number.isNaN(value)) return NOT_MEASURED;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  const isExtreme = size >= 1e12 || (size > 0 && size < 10 ** -Math.max(digits - 1, 3));
  return withMinus(isExtreme ? value.toExponential(Math.max(1, digits - 2)) : value.toFixed(digits));
}

/** Four significant digits at most, for axes and readouts. */
export function brief(value: number): string {
  if (!Number.isFinite(value)) return decimal(value);
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return withMinus(Number(value.toPrecision(3)).toExponential());
  return withMinus(size >= 1000 ? grouped.format(Math.round(value)) : significant.format(value));
}

export const count = (value: number) => grouped.format(value);

/** To one place, but never rounded to 0% or 100% unless it is. */
export function percent(share: number): string {
  if (Number.isNaN(share)) return NOT_MEASURED;
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return withMinus(`${Number((share * 100).toFixed(1))}%`);
}

/** The same with its one place always written, so that a column of them lines up. */
export const evenPercent = (share: number) => percent(share).replace(/^(\d+)%/, "$1.0%");

/** As "80% (4 / 5)". */
export const outOf = (part: number, whole: number) => `${percent(part / whole)} (${count(part)} / ${count(whole)})`;
