// The practice view: the study's queues are dealt one by one, for the player to clear.
import { byId, element, say } from "./dom.js";
import { diagram, drawPiece } from "./drawing.js";
import { change, form, link, note } from "./form.js";
import { Lane } from "./lane.js";
import { QUESTIONS, STUDY_INPUTS, forPage, study } from "./questions.js";
import { openInReplay } from "./replay.js";
import { copy } from "./share.js";

// How each finished round stands in a link.
const LETTERS = { cleared: "c", lost: "l", impossible: "i" };
const NEW_ROUND = { played: "", resigned: "" };
const DRILL_INPUTS = ["view", "palette", "seed", "rounds", "played", "resigned"];

export class PracticeView {
  canvas = byId("drill-board");
  dealing = new Lane();
  rating = new Lane();
  // What the player can do now. It is null while that is being asked.
  turn = null;
  // The chosen piece of the hand, and its chosen placement.
  held = 0;
  placement = null;
  bestRate = null;

  constructor(setup) {
    Object.assign(this, { shapes: setup.shapes, palettes: setup.colours });
    const actions = [
      ["drill-left", ["ArrowLeft"], () => this.shift(-1)],
      ["drill-right", ["ArrowRight"], () => this.shift(1)],
      ["drill-turn", ["ArrowUp", "r", "x"], () => this.rotate()],
      ["drill-hold", ["c", "h"], () => this.choose((this.held + 1) % this.turn.hand.length)],
      ["drill-drop", ["ArrowDown", "Enter", " "], () => this.drop()],
    ];
    for (const [id, , act] of actions) byId(id).onclick = () => this.isPlaying && act();
    document.addEventListener("keydown", (event) => this.onKey(event, actions));
    this.canvas.onclick = (event) => this.isPlaying && this.pointAt(event);
    byId("resign").onclick = () => change({ resigned: "yes" });
    byId("next-round").onclick = () => this.nextRound();
    byId("new-drill").onclick = () => change({ seed: newSeed(), rounds: "", ...NEW_ROUND });
    byId("copy-drill").onclick = () => copy(link(), "link");
  }

  get isPlaying() {
    return Boolean(this.turn) && !this.turn.ending;
  }

  get placements() {
    return this.turn.hand[this.held]?.placements ?? [];
  }

  get colours() {
    return new Map(this.palettes[form().palette]);
  }

  update(changed, about) {
    const isNewStudy = STUDY_INPUTS.some((name) => changed.has(name));
    if (isNewStudy) this.bestRate = null;
    // A link or a step of the history brings its own drill.
    if (isNewStudy && !about.isRestored) note({ rounds: "", ...NEW_ROUND });
    if (form().view !== "practice") return [this.dealing, this.rating].forEach((lane) => lane.stop());
    if (!isNewStudy && !DRILL_INPUTS.some((name) => changed.has(name))) return;
    if (!form().seed) note({ seed: newSeed() });
    this.turn = null;
    if (!form().pattern.trim()) return this.fail({ message: "First give a board and a pattern under Solve, or pick an example there." });
    this.deal();
    if (!this.bestRate && (isNewStudy || changed.has("view"))) this.findBestRate();
  }

  deal() {
    const { seed, rounds, played, resigned } = form();
    const drill = { study: study(), seed: Number(seed), round: rounds.length, played, resigned: Boolean(resigned) };
    const work = async (lane) => {
      this.turn = await lane.edit("drill", { drill });
      this.show();
    };
    this.dealing.run(work, (error) => this.fail(error));
  }

  findBestRate() {
    const work = async ({ ask }) => {
      const [result] = (await ask(forPage(QUESTIONS.rate.request(), QUESTIONS.rate))).results;
      this.bestRate = result?.captions && !result.reason ? result.captions.rate : "unknown";
      this.showTally();
    };
    this.rating.run(work, () => {});
  }

  fail({ message }) {
    say("drill-fault", message);
    byId("drill").hidden = true;
    say("tally", "");
  }

  show() {
    const { hand, next, ending } = this.turn;
    const picture = (piece) => drawPiece(element("canvas", { role: "img", ariaLabel: piece }), this.shapes[piece][2], this.colours);
    const button = ({ piece, placements }, index) => {
      const onclick = () => this.isPlaying && this.choose(index);
      return element("button", { onclick, value: piece, disabled: Boolean(ending) || !placements.length }, picture(piece));
    };
    say("drill-fault", "");
    byId("drill").hidden = false;
    byId("hand").replaceChildren(...hand.map(button));
    byId("coming").replaceChildren(...next.map(picture));
    byId("drill-hold").disabled = hand.length < 2;
    byId("steering-keys").hidden = Boolean(ending);
    byId("ending").hidden = !ending;
    if (ending) this.showEnding(ending);
    this.choose(Math.max(0, hand.findIndex(({ placements }) => placements.length)));
    this.showTally();
  }

  showEnding({ text, way }) {
    byId("verdict").textContent = way ? `${text} This way was open:` : text;
    const open = element("button", { onclick: () => openInReplay(way.moves, way.start, way.at) }, "Open");
    byId("way").replaceChildren(...(way ? [diagram(way.rows, this.colours), open] : []));
  }

  showTally() {
    const rounds = [...form().rounds, ...(LETTERS[this.turn?.ending?.outcome] ?? "")];
    const count = (letter) => rounds.filter((round) => round === letter).length;
    const share = rounds.length ? ` (${((100 * count(LETTERS.cleared)) / rounds.length).toFixed(2)}%)` : "";
    const own = `You cleared ${count(LETTERS.cleared)} of ${rounds.length}${share}; ${count(LETTERS.impossible)} had no clear.`;
    if (this.turn) say("tally", `${own}\nThe best possible rate is ${this.bestRate ?? "being counted"}.`);
  }

  choose(index) {
    this.held = index;
    for (const [place, button] of [...byId("hand").children].entries()) button.setAttribute("aria-pressed", place === index);
    this.aim(this.isPlaying ? this.placements[0] : null);
  }

  aim(placement) {
    const { width, height, rows } = this.turn;
    const pen = new CellPen(this.canvas, { width, floor: 0, count: height, size: Math.max(4, Math.floor(720 / width)), footer: 0 });
    this.placement = placement;
    pen.board([...rows].reverse(), this.colours);
    if (placement) pen.ghost(placement[1], this.colours.get(placement[0][0]));
    byId("drill-move").textContent = placement?.[0] ?? "";
    this.canvas.ariaLabel = `Board, from the top: ${rows.join("/") || "empty"}`;
  }

  // The placements that are turned alike, from left to right.
  turnedAs(turns) {
    return this.placements.filter((placement) => turnsOf(placement) === turns).sort((a, b) => columnOf(a) - columnOf(b));
  }

  shift(step) {
    if (!this.placement) return;
    const alike = this.turnedAs(turnsOf(this.placement));
    this.aim(alike[alike.indexOf(this.placement) + step] ?? this.placement);
  }

  rotate() {
    if (!this.placement) return;
    const alike = [1, 2, 3, 0].map((more) => this.turnedAs((turnsOf(this.placement) + more) % 4)).find(({ length }) => length);
    const distance = (placement) => Math.abs(columnOf(placement) - columnOf(this.placement));
    this.aim(alike.reduce((nearest, other) => (distance(other) < distance(nearest) ? other : nearest)));
  }

  // Each tap on a cell gives the next placement that covers it.
  pointAt({ offsetX, offsetY }) {
    const size = this.canvas.clientWidth / this.turn.width;
    const cell = String([Math.floor(offsetX / size), this.turn.height - 1 - Math.floor(offsetY / size)]);
    const covering = this.placements.filter(([, cells]) => cells.some((own) => String(own) === cell));
    if (covering.length) this.aim(covering[(covering.indexOf(this.placement) + 1) % covering.length]);
  }

  drop() {
    if (this.placement) change({ played: [form().played, this.placement[0]].filter(Boolean).join() });
  }

  nextRound() {
    if (this.turn?.ending) change({ rounds: form().rounds + LETTERS[this.turn.ending.outcome], ...NEW_ROUND });
  }

  onKey(event, actions) {
    const isPressing = ["Enter", " "].includes(event.key) && event.target.matches("button:not([hidden] *)");
    if (form().view !== "practice" || isPressing || event.ctrlKey || event.metaKey || event.altKey) return;
    const [, , act] = actions.find(([, keys]) => keys.includes(event.key)) ?? [];
    if (!act) return;
    event.preventDefault();
    if (this.isPlaying) act();
    else if (event.key === "Enter" && !event.repeat) this.nextRound();
  }
}

const newSeed = () => String(Math.floor(Math.random() * 1e9));
const turnsOf = ([move]) => Number(move[1]);
const columnOf = ([move]) => parseInt(move.slice(2), 10);
