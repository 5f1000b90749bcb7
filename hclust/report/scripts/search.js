// Finding items by name. Picking a second one shows where the two meet.
import { chip } from "colours";
import { data } from "data";
import { byId, element } from "dom";
import { grouped } from "format";
import { look, picked, state, update } from "state";
import { meeting, n, nameAt, positionOf } from "tree";

const [field, matches] = [byId("search"), byId("matches")];
const SHOWN = 8;
let lowered;

/** The positions of the names that hold the text: exact ones first, then those that start with it. */
function find(text) {
  lowered ??= data.names.map((name) => name.toLowerCase());
  const wanted = text.toLowerCase();
  const ranks = [[], [], [], []];
  lowered.forEach((name, item) => {
    const at = name.indexOf(wanted);
    if (at < 0) return;
    if (name === wanted) ranks[data.names[item] === text ? 0 : 1].push(positionOf[item]);
    else ranks[at === 0 ? 2 : 3].push(positionOf[item]);
  });
  return ranks.flat();
}

function pick(position) {
  const before = picked();
  const isSecond = before.length === 1 && before[0] !== position;
  update({
    selection: isSecond
      ? { node: meeting(before[0], position), pair: [before[0], position] }
      : { node: position },
  });
  if (picked().some((each) => each < state.view[0] || each >= state.view[1])) look(0, n);
  field.value = "";
  matches.hidden = true;
}

function match(position) {
  const { partition } = state;
  const name = element("span", { className: "text" }, nameAt(position));
  return element(
    "button",
    { className: "row", onclick: () => pick(position) },
    chip(partition, partition.clusterAt(position)),
    name,
  );
}

field.oninput = () => {
  const text = field.value.trim();
  matches.hidden = !text;
  if (!text) return;
  const found = find(text);
  const note = found.length
    ? found.length > SHOWN && `and ${grouped(found.length - SHOWN)} more`
    : "No item has that in its name.";
  matches.replaceChildren(...found.slice(0, SHOWN).map(match));
  if (note) matches.append(element("p", { className: "note" }, note));
};

field.onkeydown = (event) => {
  if (event.key === "Enter" && !matches.hidden && !event.isComposing)
    matches.querySelector("button")?.click();
  if (event.key === "Escape") matches.hidden = true;
};

document.addEventListener(
  "click",
  (event) => (matches.hidden ||= !field.parentNode.contains(event.target)),
);
