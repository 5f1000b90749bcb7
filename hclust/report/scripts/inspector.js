// What is selected: a cluster, a branch, an item, or two items and where they meet.
import { positionsIn, sizeOf } from "arrays";
import { data } from "data";
import { byId, element, link } from "dom";
import { columns, contrasts, itemsPerBin, spelt } from "features";
import { counted, grouped, measure, measured } from "format";
import { introduce } from "leaves";
import { selected, state, update, watch } from "state";
import { height, left, n, nameAt, rangesOf, right } from "tree";
import { zoomTo } from "zoom";

const [MEMBERS_AT_FIRST, CONTRASTS_SHOWN] = [60, 4];

const paragraph = (text) => element("p", {}, text);

function members(title, ranges) {
  const size = sizeOf(ranges);
  const list = element("div", { className: "members" });
  const member = (node) =>
    element("button", { onclick: () => update({ selection: { node } }) }, nameAt(node));
  const fill = (count) => {
    list.replaceChildren(...positionsIn(ranges, count).map(member));
    if (size > count) list.append(link(`${grouped(size - count)} more`, () => fill(count + 500)));
  };
  fill(MEMBERS_AT_FIRST);
  return [element("h4", {}, `${title} (${grouped(size)})`), list];
}

/** The features on which two groups differ most, with each group's mean. */
function contrastTable(titles, ranges, others) {
  const strongest =
    columns.length && sizeOf(ranges) < n ? contrasts(ranges, others).slice(0, CONTRASTS_SHOWN) : [];
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((text, at) => element(tag, { className: at ? "number" : "prose" }, text)),
    );
  const rows = strongest.map(({ column, mine, theirs, effect }) =>
    row("td", [
      column.name,
      spelt(column, mine),
      spelt(column, theirs),
      `${effect < 0 ? "−" : "+"}${Math.abs(effect).toFixed(1)}`,
    ]),
  );
  const heading = columns[0]?.is_log ? "Mean, on a log scale" : "Mean";
  return rows.length > 0 && element("table", {}, row("th", [heading, ...titles, "SDs"]), rows);
}

function aboutCluster(cluster) {
  const ranges = state.partition.rangesOf(cluster);
  const title = cluster ? `Cluster ${cluster}` : "Left out";
  return [title, contrastTable(["Here", "Rest"], ranges), ...members("Members", ranges)];
}

function aboutItem(position) {
  const [name, ...facts] = introduce(position);
  const table = contrastTable([itemsPerBin > 1 ? "Nearby" : "Here", "Rest"], rangesOf(position));
  return [
    name,
    paragraph(facts.join(" · ")),
    table,
    element("h4", {}, "Find a second item to see where the two meet."),
  ];
}

function aboutBranch(node, pair) {
  const [a, b] = [rangesOf(left[node]), rangesOf(right[node])];
  const size = counted(sizeOf(a) + sizeOf(b), "item");
  const when = `step ${grouped(node - n + 1)}, at ${measure} ${measured(height[node])}`;
  const sides = [
    contrastTable(["Left", "Right"], a, b),
    ...members("Left side", a),
    ...members("Right side", b),
  ];
  if (!pair)
    return [
      `A branch of ${size}`,
      paragraph(`Its sides ${data.isDivisive ? "part" : "join"} in ${when}.`),
      ...sides,
    ];

  const [first, second] = pair.map((position) => state.partition.clusterAt(position));
  const where =
    first === second
      ? `Both are in cluster ${first}.`
      : `They are in clusters ${first} and ${second}.`;
  return [
    pair.map(nameAt).join(" and "),
    paragraph(`They meet in ${when}, in a branch of ${size}. ${where}`),
    ...sides,
  ];
}

function about({ cluster, node, pair }) {
  if (node === undefined) return aboutCluster(cluster);
  return node < n ? aboutItem(node) : aboutBranch(node, pair);
}

watch(["partition", "selection"], () => {
  const { selection, partition } = state;
  const [title, ...body] = about(selection ?? { cluster: partition.largest(1)[0] });
  const actions = selection && [
    link("Zoom", () => zoomTo(selected(), selection.node < n ? 30 : 4)),
    link("Clear", () => update({ selection: null })),
  ];
  byId("inspector").replaceChildren(
    element("header", {}, element("h3", {}, title), actions),
    ...body.filter(Boolean),
  );
  byId("inspector").scrollTop = 0;
});
