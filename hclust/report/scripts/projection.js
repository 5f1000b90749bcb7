// The items on a plane, coloured by cluster. Both axes have the same scale.
import { clamp, holds, upTo } from "arrays";
import { blank, dot, stroke, textWidth, write } from "canvas";
import { INK, clusterColour } from "colours";
import { data } from "data";
import { byId, explainOnHover } from "dom";
import { introduce } from "leaves";
import { picked, selected, state, update, watch } from "state";
import { nameAt } from "tree";

const canvas = byId("projection");
const { positions, points, axes } = data.projection;
const [MARGIN, POINTS_NAMED] = [22, 30];
/** Each point's position in leaf order, and its place on the canvas. */
let marks = [];

function place(width, height) {
  const extents = [0, 1].map((axis) => {
    const values = points.filter((_, index) => index % 2 === axis).sort();
    return { middle: (values[0] + values.at(-1)) / 2, span: values.at(-1) - values[0] || 1e-9 };
  });
  const unit = Math.min(
    (width - MARGIN - 20) / extents[0].span,
    (height - MARGIN - 20) / extents[1].span,
  );
  marks = upTo(positions.length).map((index) => ({
    position: positions[index],
    x: (width + MARGIN) / 2 + unit * (points[2 * index] - extents[0].middle),
    y: (height - MARGIN) / 2 - unit * (points[2 * index + 1] - extents[1].middle),
  }));
}

/** Name each point unless the name would run into another name or point. */
function nameMarks(pen, width) {
  const taken = marks.map(({ x, y }) => ({ left: x - 5, right: x + 5, y }));
  for (const { position, x, y } of marks) {
    const length = Math.min(90, textWidth(nameAt(position)));
    const left = x + 8 + length < width ? x + 8 : x - 8 - length;
    if (
      taken.some((box) => Math.abs(box.y - y) < 11 && box.left < left + length && left < box.right)
    )
      continue;
    taken.push({ left, right: left + length, y });
    write(pen, nameAt(position), left, y, { align: "left", room: 90 });
  }
}

watch([], () => place(canvas.clientWidth, canvas.clientHeight));

watch(["partition", "selection"], () => {
  const { pen, width, height } = blank(canvas);
  const { partition, selection } = state;
  stroke(
    pen,
    [
      [MARGIN - 0.5, 0],
      [MARGIN - 0.5, height - MARGIN + 0.5],
      [width, height - MARGIN + 0.5],
    ],
    "#dcdcd8",
  );
  write(pen, axes[0], (width + MARGIN) / 2, height - 8, { room: width - MARGIN });
  write(pen, axes[1], 8, (height - MARGIN) / 2, { turn: 90, room: height - MARGIN });

  const radius = clamp(40 / Math.sqrt(marks.length), 1.5, 5);
  const branch = selection?.node === undefined ? null : selected();
  for (const { position, x, y } of marks) {
    const cluster = partition.clusterAt(position);
    const isChosen =
      !selection || (branch ? holds(branch, position) : cluster === selection.cluster);
    pen.globalAlpha = isChosen ? 0.85 : 0.14;
    dot(pen, x, y, radius, clusterColour(partition, cluster));
  }
  pen.globalAlpha = 1;
  if (marks.length <= POINTS_NAMED) nameMarks(pen, width);
  for (const { x, y } of marks.filter(({ position }) => picked().includes(position))) {
    pen.beginPath();
    pen.arc(x, y, radius + 3, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: INK, lineWidth: 1.5 }).stroke();
  }
});

function markAt(pointX, pointY) {
  const gap = ({ x, y }) => Math.hypot(x - pointX, y - pointY);
  const nearest = marks.reduce((best, mark) => (gap(mark) < gap(best) ? mark : best));
  return gap(nearest) < 10 ? nearest : null;
}

canvas.onclick = ({ offsetX, offsetY }) => {
  const mark = markAt(offsetX, offsetY);
  update({ selection: mark && { node: mark.position } });
};

explainOnHover(canvas, (x, y) => {
  const mark = markAt(x, y);
  return mark && introduce(mark.position).join("\n");
});
