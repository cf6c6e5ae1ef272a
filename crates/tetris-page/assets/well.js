// @ts-check
// The board of a drill, with its falling piece and the Hold and Next boxes. The engine has sent every
// place that the keys lead to, so this knows no rules.
import { byId, element } from "./dom.js";
import { drawPiece } from "./drawing.js";

/** @typedef {[column: number, row: number]} Cell */
/** @typedef {{ cells: Cell[], move: string | null, keys: Record<string, number | undefined> }} Pose */
/** @typedef {{ hold: string | null, piece: string, next: string[], poses: Pose[] }} Hand */
/** @typedef {{ rows: string[], cells: Cell[], full: number[] }} Locked */
/** @typedef {{ start: string, moves: string, at: number, rows: string[] }} Way */
/** @typedef {"cleared" | "lost" | "impossible"} Outcome */
/** @typedef {{ outcome: Outcome, text: string, losing: Locked | null, way: Way | null }} Verdict */
/**
 * @typedef {object} Turn
 * @property {number} width
 * @property {number} height
 * @property {number} ceiling
 * @property {string[]} rows
 * @property {Hand[]} hands
 * @property {Locked | null} last
 * @property {string | null} aim
 * @property {number | null} advice
 * @property {Verdict | null} ending
 */

const FLASH_MS = 220;
const PIXELS_ACROSS = 720;
const SKY_COLOUR = "#12151c";
// Pieces wait as they start to fall, with the flat side down.
const WAITING_TURNS = 2;

export class Well {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("drill-board"));
  /** @type {Turn | null} */
  #turn = null;
  /** @type {Map<string, string>} */
  #colours = new Map();
  #handIndex = 0;
  #poseIndex = 0;
  #flashTimer = 0;
  #shapes;

  /** @param {Record<string, string[][]>} shapes For each piece and turn, its rows. */
  constructor(shapes) {
    this.#shapes = shapes;
  }

  /** Whether hold has been pressed for this piece. */
  get hasSwapped() {
    return this.#handIndex > 0;
  }

  /** The move that a hard drop would play. */
  get move() {
    return this.#landing?.move ?? null;
  }

  /** @returns {Hand | undefined} */
  get #hand() {
    return this.#turn?.hands[this.#handIndex];
  }

  /** @returns {Pose | undefined} */
  get #pose() {
    return this.#turn?.ending ? undefined : this.#hand?.poses[this.#poseIndex];
  }

  get #landing() {
    return this.#hand?.poses[this.#pose?.keys.drop ?? -1];
  }

  /**
   * @param {Turn} turn
   * @param {Map<string, string>} colours
   * @param {boolean} isJustPlayed Whether to show the rows that the last move cleared.
   */
  show(turn, colours, isJustPlayed) {
    this.#turn = turn;
    this.#colours = colours;
    this.#handIndex = 0;
    this.#poseIndex = 0;
    this.#endFlash();
    if (isJustPlayed && turn.last?.full.length) this.#flash(turn.last);
    this.#showBoxes();
  }

  /**
   * @param {string} key
   * @param {boolean} isAllTheWay
   */
  steer(key, isAllTheWay) {
    const before = this.#poseIndex;
    for (let next = this.#pose?.keys[key]; next !== undefined; next = this.#pose?.keys[key]) {
      this.#poseIndex = next;
      if (!isAllTheWay) break;
    }
    if (this.#poseIndex !== before) this.#draw();
  }

  swap() {
    this.#handIndex = (this.#handIndex + 1) % (this.#turn?.hands.length || 1);
    this.#poseIndex = 0;
    this.#draw();
    this.#showBoxes();
  }

  /**
   * Each tap on a cell gives the next placement that covers it.
   * @param {MouseEvent} event
   */
  pointAt({ offsetX, offsetY }) {
    const poses = this.#hand?.poses;
    if (!this.#turn || !poses) return;
    const { width, height, ceiling } = this.#turn;
    const size = this.#canvas.clientWidth / width;
    const tapped = String([Math.floor(offsetX / size), height - 1 - Math.floor(offsetY / size)]);
    const isLow = (/** @type {Pose} */ { cells }) => cells.every(([, row]) => row < ceiling);
    const covering = poses.filter((pose) => pose.move && isLow(pose) && pose.cells.map(String).includes(tapped));
    const moves = [...new Set(covering.map(({ move }) => move))];
    const next = moves[(moves.indexOf(this.#pose?.move ?? null) + 1) % moves.length];
    if (next) this.#poseIndex = poses.findIndex(({ move }) => move === next);
    this.#draw();
  }

  /** @param {Locked} locked */
  #flash({ rows, full }) {
    const pen = this.#drawRows(rows);
    for (const row of full) this.#eachColumn((column) => pen.fill(column, row, "#fff", 0.85));
    this.#canvas.classList.add("clearing");
    this.#flashTimer = window.setTimeout(() => this.#endFlash(), FLASH_MS);
  }

  #endFlash() {
    clearTimeout(this.#flashTimer);
    this.#canvas.classList.remove("clearing");
    this.#draw();
  }

  #draw() {
    // The keys go on working under a flash.
    this.#canvas.dataset.move = this.move ?? "";
    if (!this.#turn || this.#canvas.classList.contains("clearing")) return;
    const losing = this.#turn.ending?.losing;
    const rows = losing?.rows ?? this.#turn.rows;
    const pen = this.#drawRows(rows, losing?.cells);
    for (const [column, row] of losing?.cells ?? []) pen.outline(column, row, "#fff");
    const colour = this.#colours.get(this.#hand?.piece ?? "");
    pen.ghost(this.#landing?.cells ?? [], colour);
    for (const [column, row] of this.#pose?.cells ?? []) pen.fill(column, row, colour);
    const marked = losing ? `. The losing move fills ${losing.cells.join(" ")}` : "";
    this.#canvas.ariaLabel = `Board, from the top: ${rows.join("/") || "empty"}${marked}`;
  }

  /**
   * The empty cells above the rows to clear are darker, and so is all but a piece that stands out.
   * @param {string[]} rows From the top.
   * @param {Cell[]} [standingOut]
   */
  #drawRows(rows, standingOut) {
    const { width, height, ceiling, ending } = /** @type {Turn} */ (this.#turn);
    const size = Math.max(4, Math.floor(PIXELS_ACROSS / width));
    const pen = new CellPen(this.#canvas, { width, floor: 0, count: height, size, footer: 0 });
    const fromFloor = [...rows].reverse();
    pen.board(fromFloor, this.#colours);
    for (let row = 0; row < height; row++) {
      this.#eachColumn((column) => {
        const isSky = !ending && row >= ceiling && (fromFloor[row]?.[column] ?? ".") === ".";
        const isBehind = standingOut?.every((cell) => String(cell) !== String([column, row]));
        if (isSky || isBehind) pen.fill(column, row, SKY_COLOUR, 0.65);
      });
    }
    return pen;
  }

  /** @param {(column: number) => unknown} act */
  #eachColumn(act) {
    for (let column = 0; column < (this.#turn?.width ?? 0); column++) act(column);
  }

  #showBoxes() {
    const picture = (/** @type {string} */ piece) => {
      const canvas = element("canvas", { role: "img", ariaLabel: piece });
      return drawPiece(canvas, this.#shapes[piece][WAITING_TURNS], this.#colours);
    };
    const { hold, next = [] } = this.#hand ?? {};
    byId("holding")?.replaceChildren(...(hold ? [picture(hold)] : []));
    byId("coming")?.replaceChildren(...next.map(picture));
  }
}
