// What is selected: a cluster, a branch, an item, or two items and where they meet.
import { positionsIn, sizeOf } from "arrays";
import { data } from "data";
import { byId, element, link } from "dom";
import { columns, contrasts, itemsPerBin, spelt } from "features";
import { counted, grouped, measure, measured, number, percent } from "format";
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

/** A row for each feature: its name, its mean in each of two groups, and their gap. */
function meansTable(headings, features) {
  const cell = (tag) => (text, at) => element(tag, { className: at ? "number" : "prose" }, text);
  const signed = (effect) => `${effect < 0 ? "−" : "+"}${Math.abs(effect).toFixed(1)}`;
  const rows = features.map(([name, mine, theirs, effect]) =>
    element("tr", {}, [name, mine, theirs, signed(effect)].map(cell("td"))),
  );
  const head = element("tr", {}, [...headings, "Gap, SD"].map(cell("th")));
  return rows.length > 0 && element("table", {}, head, rows);
}

/** The features on which two groups differ most. */
function contrastTable(titles, ranges, others) {
  if (!columns.length || sizeOf(ranges) === n) return null;
  const features = contrasts(ranges, others)
    .slice(0, CONTRASTS_SHOWN)
    .map(({ column, mine, theirs, effect }) => [
      column.name,
      spelt(column, mine),
      spelt(column, theirs),
      effect,
    ]);
  return meansTable([columns[0].is_log ? "Mean, on a log scale" : "Mean", ...titles], features);
}

/** A stored profile's traits, which were chosen from all features, not only those held here. */
function traitTable(traits) {
  const features = traits
    .slice(0, CONTRASTS_SHOWN)
    .map(({ feature, level, mean, rest, effect }) =>
      level === null
        ? [feature, number(mean, 3), number(rest, 3), effect]
        : [`${feature}: ${level}`, percent(mean), percent(rest), effect],
    );
  return meansTable(["Mean", "Here", "Rest"], features);
}

function aboutCluster(cluster) {
  const ranges = state.partition.rangesOf(cluster);
  const profile = state.partition.profile(cluster);
  const table = profile ? traitTable(profile.traits) : contrastTable(["Here", "Rest"], ranges);
  return [cluster ? `Cluster ${cluster}` : "Left out", table, ...members("Members", ranges)];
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
