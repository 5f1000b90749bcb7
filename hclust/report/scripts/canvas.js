// Drawing on a canvas, in CSS pixels.
import { upTo } from "arrays";
import { GRID, MUTED } from "colours";
import { number } from "format";

const FONT = `11.5px ${getComputedStyle(document.body).fontFamily}`;
const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font: FONT });

/** Clear a canvas, and fit its dots to the screen's. */
export function blank(canvas, height) {
  if (height) canvas.style.height = `${height}px`;
  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  canvas.width = Math.round(size.width * devicePixelRatio);
  canvas.height = Math.round(size.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return {
    pen: Object.assign(pen, { font: FONT, textBaseline: "middle", lineJoin: "round" }),
    ...size,
  };
}

export const textWidth = (text) => ruler.measureText(text).width;

/** Text that is too long for `room` loses its middle: names often differ only at the end. */
function shortened(text, room) {
  if (textWidth(text) <= room) return text;
  const letters = [...text];
  for (let keep = Math.min(letters.length, 60); keep > 1; keep--) {
    const tail = Math.floor(keep / 3);
    const short = [
      ...letters.slice(0, keep - tail),
      "…",
      ...letters.slice(letters.length - tail),
    ].join("");
    if (textWidth(short) <= room) return short;
  }
  return "…";
}

export function write(
  pen,
  text,
  x,
  y,
  { align = "center", colour = MUTED, room = Infinity, turn = 0 } = {},
) {
  pen.save();
  pen.translate(x, y);
  pen.rotate((-turn * Math.PI) / 180);
  Object.assign(pen, { textAlign: align, fillStyle: colour }).fillText(shortened(text, room), 0, 0);
  pen.restore();
}

/** A line through [x, y] points, broken where y is NaN. */
export function stroke(pen, points, colour, width = 1) {
  pen.beginPath();
  let broken = true;
  for (const [x, y] of points) {
    if (broken) pen.moveTo(x, y);
    else pen.lineTo(x, y);
    broken = Number.isNaN(y);
  }
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

export function dot(pen, x, y, radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour }).fill();
}

/** The function that takes `from` to `start` and `to` to `end`. */
export const scale = (from, to, start, end) => (value) =>
  start + ((value - from) / (to - from || 1)) * (end - start);

/** Round numbers between `low` and `high`, at most `most` steps apart. */
export function ticks(low, high, most = 6) {
  const least = (high - low) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((each) => each >= least);
  if (!step) return [low];
  const first = Math.ceil(low / step - 1e-9);
  return upTo(Math.floor(high / step + 1e-9) - first + 1).map((index) => (first + index) * step);
}

/** Faint horizontal rules, each with its value on the left. Returns the widest value's width. */
export function grid(pen, values, y, left, right) {
  for (const value of values) {
    const level = Math.round(y(value)) + 0.5;
    stroke(
      pen,
      [
        [left, level],
        [right, level],
      ],
      GRID,
    );
    write(pen, number(value, 7), left - 6, level, { align: "right" });
  }
  return Math.max(...values.map((value) => textWidth(number(value, 7))));
}

/** Stretch a grid of pixels, each from `pixelAt(column, row)`, over a box. Rows that share a pixel are blended. */
export function paint(pen, columns, rows, pixelAt, [left, top, width, height]) {
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) pixels[row * columns + column] = pixelAt(column, row);
  }
  const source = new OffscreenCanvas(columns, rows);
  source.getContext("2d").putImageData(image, 0, 0);
  Object.assign(pen, {
    imageSmoothingEnabled: rows > height,
    imageSmoothingQuality: "high",
  }).drawImage(source, left, top, width, height);
}
