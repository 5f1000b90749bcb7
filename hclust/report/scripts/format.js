// Numbers as the page writes them.
import { data } from "data";

const WHOLE = new Intl.NumberFormat("en");

export const grouped = (count) => WHOLE.format(count);

export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export function number(value, digits = 4) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  let text = String(Number(value.toPrecision(digits)));
  if (size >= 1e7 || (size > 0 && size < 1e-4)) text = Number(text).toExponential();
  else if (size >= 1000) text = grouped(Math.round(value));
  return text.replace(/^-/, "−");
}

export const percent = (share) => `${Math.round(100 * share)}%`;

export const measure = data.isSimilarity ? "similarity" : "distance";

/** A height in the terms of `measure`. */
export const measured = (height) =>
  data.isSimilarity ? number(+(1 - height).toFixed(5), 5) : number(height);
