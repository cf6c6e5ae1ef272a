// The board of the solve view, as buttons to click, drag over or reach with the arrow keys.
import { element } from "./dom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Painter {
  // The cell that the Tab key comes to.
  cursor = [0, 0];
  // The drag in progress: its cells, and whether it fills them or empties them.
  stroke = null;
  // The symbol to paint in.
  brush = "#";

  constructor(root, onStroke) {
    Object.assign(this, { root, onStroke });
    root.onpointerdown = (event) => event.button === 0 && this.begin(event.target);
    root.onpointermove = (event) => this.dragTo(event);
    window.addEventListener("pointerup", () => this.finish());
    // The browser has taken the drag for a swipe that scrolls.
    window.addEventListener("pointercancel", () => {
      this.stroke = null;
      this.redraw();
    });
    root.onkeydown = (event) => this.moveCursor(event);
    root.onclick = ({ target, detail }) => {
      const isByKey = detail === 0;
      if (isByKey && this.begin(target)) this.finish();
    };
  }

  // `rows` run from the top.
  show(board, colours) {
    const { width, height, rows } = board;
    this.board = board;
    if (width !== this.width || height !== this.height) this.build(width, height);
    this.colours = colours;
    for (const button of this.root.children) {
      const [column, row] = button.cell;
      this.paint(button, rows[rows.length - 1 - row]?.[column] ?? ".");
    }
    // The answer to an earlier stroke must not wipe the one in progress.
    for (const cell of this.stroke?.cells ?? []) this.paint(this.buttonAt(cell), this.stroke.fills ? this.brush : ".");
  }

  // Takes back what has been painted since the last board was shown.
  redraw() {
    if (this.board) this.show(this.board, this.colours);
  }

  addRow(most) {
    if (this.board) this.show({ ...this.board, height: Math.min(this.height + 1, most) }, this.colours);
  }

  build(width, height) {
    const hadFocus = this.root.contains(document.activeElement);
    Object.assign(this, { width, height });
    this.root.style.gridTemplateColumns = `repeat(${width}, minmax(0.8rem, 1fr))`;
    this.root.replaceChildren();
    for (let row = height - 1; row >= 0; row--) {
      for (let column = 0; column < width; column++) {
        const ariaLabel = `Column ${column}, row ${row}`;
        this.root.append(element("button", { cell: [column, row], tabIndex: -1, ariaLabel }));
      }
    }
    this.setCursor(this.cursor, hadFocus);
  }

  // The nearest one, if the cell is off the board.
  buttonAt([column, row]) {
    const within = (value, end) => Math.max(0, Math.min(value, end - 1));
    return this.root.children[(this.height - 1 - within(row, this.height)) * this.width + within(column, this.width)];
  }

  paint(button, symbol) {
    button.symbol = symbol;
    button.setAttribute("aria-pressed", symbol !== ".");
    button.style.background = this.colours.get(symbol) ?? "";
  }

  setCursor(cell, takesFocus) {
    this.buttonAt(this.cursor).tabIndex = -1;
    const button = this.buttonAt(cell);
    this.cursor = button.cell;
    button.tabIndex = 0;
    if (takesFocus) button.focus({ preventScroll: true });
  }

  moveCursor(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const [right, up] = STEPS[event.key];
    const [column, row] = event.target.cell ?? this.cursor;
    this.setCursor([column + right, row + up], true);
  }

  begin(button) {
    if (!button.cell) return false;
    const isGrey = this.brush === "#";
    const fills = isGrey ? button.symbol === "." : button.symbol !== this.brush;
    this.stroke = { cells: [], fills, brush: isGrey ? null : this.brush };
    this.add(button.cell);
    this.setCursor(button.cell, true);
    return true;
  }

  // A quick drag skips cells between two events, so the line between them is drawn.
  dragTo({ clientX, clientY }) {
    const to = this.stroke && document.elementFromPoint(clientX, clientY)?.cell;
    if (!to) return;
    const from = this.stroke.cells.at(-1);
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    for (let step = 1; step <= steps; step++) {
      this.add(from.map((start, axis) => Math.round(start + ((to[axis] - start) * step) / steps)));
    }
  }

  add(cell) {
    this.stroke.cells.push(cell);
    this.paint(this.buttonAt(cell), this.stroke.fills ? this.brush : ".");
  }

  finish() {
    const { stroke } = this;
    this.stroke = null;
    if (stroke) this.onStroke(stroke);
  }
}
