// Small pictures: a piece, and a diagram.
import { element } from "./dom.js";

// `rows` are those of its shape, from the top.
export function drawPiece(canvas, rows, colours) {
  const pen = new CellPen(canvas, { width: 4, floor: 0, count: 4, size: 24, footer: 0 });
  const left = (4 - rows[0].length) / 2;
  const top = (2 + rows.length) / 2;
  for (const [down, row] of rows.entries()) {
    for (const [right, letter] of [...row].entries()) {
      if (letter !== ".") pen.fill(left + right, top - down, colours?.get(letter));
    }
  }
  return canvas;
}

// `rows` run from the top.
export function diagram(rows, colours) {
  const canvas = element("canvas", { role: "img", ariaLabel: rows.join("/") });
  const width = rows[0]?.length ?? 10;
  const size = Math.max(2, Math.floor(Math.min(320 / width, 32)));
  new CellPen(canvas, { width, floor: 0, count: rows.length, size, footer: 0 }).board([...rows].reverse(), colours);
  return canvas;
}
