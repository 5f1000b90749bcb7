// The partition in view, as a CSV file.
import { data } from "data";
import { byId, element } from "dom";
import { state } from "state";
import { positionOf } from "tree";

const [FORMULA, SIGNED_NUMBER] = [data.formulas.formula, data.formulas.number].map(
  (source) => new RegExp(source),
);
/** Tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = "\ufeff";

function cell(text) {
  if (FORMULA.test(text) && !SIGNED_NUMBER.test(text)) text = `'${text}`;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

byId("download").onclick = () => {
  const { partition } = state;
  const rows = data.names.map(
    (name, item) => `${cell(name)},${partition.clusterAt(positionOf[item])}\n`,
  );
  const file = new Blob([BYTE_ORDER_MARK, "item,cluster\n", rows.join("")], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: `${data.name}-${partition.k}-clusters.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
