/** Numbers as text. Both languages write them alike. text/numbers.py writes those that Python puts into words. */
import { language, places } from "./state/inputs";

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

/** Always to this many places, however small it is. */
export const rounded = (value: number, digits: number) => decimal(Number(value.toFixed(digits)), digits);

/** With its sign, to the places that give `largest` four digits, so that a column of them can be added by eye. */
export function signed(value: number, largest = Math.abs(value)): string {
  const wanted = 3 - Math.floor(Math.log10(largest || 1));
  const digits = Math.min(Math.max(wanted, 0), 12);
  const sign = Number(value.toFixed(digits)) > 0 ? "+" : "";
  return sign + rounded(value, digits);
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

/** A share as a number of per cent, with all the digits that were typed and none that rounding added. */
export const inPerCent = (share: number) => Number((share * 100).toPrecision(12));

/** As "80% (4 / 5)". */
export const outOf = (part: number, whole: number) => `${percent(part / whole)} (${count(part)} / ${count(whole)})`;

/** A date and a time of day, in the page's language. */
export const moment = (time: number) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
