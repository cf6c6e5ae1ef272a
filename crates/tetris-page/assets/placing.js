// Dropping and removing pieces, with the board as the control.
import { byId, element, press } from "./dom.js";
import { drawPiece } from "./drawing.js";
import { change, form } from "./form.js";
import { Lane, edit, queueEdit } from "./lane.js";
import { tellError } from "./share.js";

export function gameRequest() {
  const { moves, board, movement, palette, game } = form();
  return { moves, board, movement: movement || null, palette, game: Number(game) || null };
}

export class Placing {
  piece = "T";
  turns = 0;
  // The column under the middle of the piece. There is no ghost until the user aims.
  aim = null;
  // For each column that the piece fits in, the move and its cells.
  drops = [];
  aiming = new Lane();

  // `whenShown` gives a promise that the player has caught up with the text.
  constructor(player, setup, whenShown) {
    Object.assign(this, { player, shapes: setup.shapes, whenShown });
    for (const piece of Object.keys(this.shapes)) {
      const onclick = () => this.choose(piece);
      const properties = { value: piece, title: piece, ariaLabel: `Piece ${piece}`, onclick };
      byId("pieces").append(element("button", properties, element("canvas")));
    }
    byId("turn").onclick = () => this.choose(this.piece);
    byId("drop").onclick = () => this.drop();
    byId("remove").onclick = () => this.edit("remove");
    byId("start-here").onclick = () => this.edit("start");
    this.listenToPointer(player.canvas);
    this.listenToKeys(player.canvas);
  }

  listenToPointer(canvas) {
    const aimAt = ({ offsetX }) => this.setAim(Math.floor((offsetX / canvas.clientWidth) * this.width));
    let isPressed = false;
    canvas.onpointermove = aimAt;
    canvas.onpointerdown = (event) => {
      isPressed = event.button === 0;
      aimAt(event);
      canvas.focus({ preventScroll: true });
    };
    canvas.onpointerup = (event) => {
      const { offsetX, offsetY } = event;
      const isOnBoard = offsetX >= 0 && offsetX <= canvas.clientWidth && offsetY >= 0 && offsetY <= canvas.clientHeight;
      aimAt(event);
      if (isPressed && isOnBoard) this.drop();
      isPressed = false;
    };
    // A swipe that scrolls the page ends in this too.
    canvas.onpointerleave = () => {
      isPressed = false;
      this.setAim(null);
    };
  }

  listenToKeys(canvas) {
    const actions = {
      ArrowLeft: () => this.setAim(this.column + this.middle - 1),
      ArrowRight: () => this.setAim(this.column + this.middle + 1),
      ArrowUp: () => this.choose(this.piece),
      ArrowDown: () => this.drop(),
      Enter: () => this.drop(),
      Backspace: () => this.edit("remove"),
    };
    for (const piece of Object.keys(this.shapes)) {
      actions[piece] = actions[piece.toLowerCase()] = () => this.choose(piece);
    }
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    canvas.onfocus = () => this.setAim(this.column + this.middle);
    canvas.onkeydown = (event) => {
      if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[event.key]();
    };
    document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
      const isTaken = ctrlKey || metaKey || target.matches("textarea, select") || byId("replay").hidden;
      if (key?.toLowerCase() === "r" && !isTaken) this.choose(this.piece);
    });
  }

  get width() {
    return this.player.game?.width ?? 10;
  }

  get pieceWidth() {
    return this.shapes[this.piece][this.turns][0].length;
  }

  get middle() {
    return (this.pieceWidth - 1) >> 1;
  }

  // The column of the move: that of the piece's left edge.
  get column() {
    const aim = this.aim ?? (this.width - 1) >> 1;
    return Math.max(0, Math.min(aim - this.middle, this.width - this.pieceWidth));
  }

  get move() {
    return `${this.piece}${this.turns}${this.column}`;
  }

  // Choosing the same piece again turns it.
  choose(piece) {
    this.turns = piece === this.piece ? (this.turns + 1) % 4 : 0;
    this.piece = piece;
    this.aim ??= this.column + this.middle;
    this.showPieces();
    this.findDrops();
  }

  setAim(aim) {
    if (aim === this.aim) return;
    const wasAiming = this.aim !== null;
    this.aim = aim;
    if (wasAiming) this.showGhost();
    else this.findDrops();
  }

  findDrops() {
    this.drops = [];
    this.showGhost();
    if (this.aim === null || !this.player.reel) return this.aiming.stop();
    const request = { ...gameRequest(), step: this.player.reel.step, piece: this.piece, turns: this.turns };
    const show = async (lane) => {
      this.drops = await lane.edit("drops", request);
      this.showGhost();
    };
    // Whatever is wrong, the replay of the same text has already said it.
    this.aiming.run(show, () => {});
  }

  showGhost() {
    const { player } = this;
    byId("chosen").textContent = this.move;
    player.ghost = this.aim === null ? null : this.drops[this.column];
    if (player.reel && !player.playing) player.draw();
  }

  showPieces() {
    press("pieces", this.piece);
    for (const button of byId("pieces").children) {
      const rows = this.shapes[button.value][button.value === this.piece ? this.turns : 0];
      drawPiece(button.firstChild, rows, this.player.colours);
    }
  }

  drop() {
    this.edit({ place: this.move });
  }

  edit(action) {
    queueEdit(async () => {
      await this.whenShown();
      const before = JSON.stringify(gameRequest());
      const step = this.player.reel?.step ?? { move: 0 };
      const { moves, board, movement, game, at } = await edit("edit", { ...gameRequest(), step, action });
      // The answer is about the old text, so it must not overwrite what was typed meanwhile.
      if (JSON.stringify(gameRequest()) === before) change({ moves, board, movement: movement ?? "", game: String(game ?? "") }, { at });
      byId("playing").scrollIntoView({ block: "nearest" });
    }, tellError);
  }
}
