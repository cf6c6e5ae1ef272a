// @ts-check
// The practice view: the study's queues are dealt one by one, for the player to clear.
import { byId, element, say } from "./dom.js";
import { diagram } from "./drawing.js";
import { change, form, link, note } from "./form.js";
import { Keys } from "./keys.js";
import { withLabels } from "./labels.js";
import { Lane } from "./lane.js";
import { QUESTIONS, STUDY_INPUTS, forPage, study } from "./questions.js";
import { askQuiz, hideQuiz } from "./quiz.js";
import { openInReplay } from "./replay.js";
import { copy } from "./share.js";
import { LETTERS, streakOf, tallyInWords } from "./tally.js";
import { Well } from "./well.js";

/** @typedef {import("./keys.js").Action} Action */
/** @typedef {import("./quiz.js").GuidedSetup} GuidedSetup */
/** @typedef {import("./well.js").Turn} Turn */
/** @typedef {{ ask(request: object): Promise<any>, edit(task: string, keys: object): Promise<any> }} Calls */
/** @typedef {{ shapes: Record<string, string[][]>, colours: Record<string, [string, string][]> }} Controls */

const NEW_ROUND = { played: "", holding: "", resigned: "" };
const NEW_DRILL = { ...NEW_ROUND, rounds: "", again: "" };
const DRILL_INPUTS = ["view", "palette", "seed", "aim", "quiz", "first", ...Object.keys(NEW_DRILL)];
// A second tap on Drop within this time is a slip of the finger.
const DOUBLE_TAP_MS = 400;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement & { disabled?: boolean }} */ (byId(id));

export class PracticeView {
  #dealing = new Lane();
  #rating = new Lane();
  /**
   * What the player can do now. It is null while that is being asked.
   * @type {Turn | null}
   */
  #turn = null;
  /**
   * What was pressed meanwhile, which a quick player means for the next piece.
   * @type {[Action, boolean][]}
   */
  #early = [];
  #isJustPlayed = false;
  #lastDropTap = -Infinity;
  #bestRate = "";
  /** @type {{ request: string, setups: GuidedSetup[] } | null} */
  #guide = null;
  /** What tells the study of the present count from another. */
  #studyKey = "";
  /**
   * The drill from before the study was edited. It goes on if the study turns out to be the same.
   * @type {Record<string, string> | null}
   */
  #setAside = null;
  #palettes;
  #well;
  #keys;

  /** @param {Controls} controls */
  constructor({ shapes, colours }) {
    const isOpen = () => form().view === "practice";
    this.#palettes = colours;
    this.#well = new Well(shapes);
    this.#keys = new Keys(part("key-settings"), isOpen, (action, isAllTheWay) => this.#act(action, isAllTheWay));
    for (const pad of part("pad").querySelectorAll("button")) {
      pad.onclick = ({ timeStamp }) => this.#tap(/** @type {Action} */ (pad.value), timeStamp);
    }
    part("drill-board").onclick = (event) => this.#isPlaying && this.#well.pointAt(event);
    part("resign").onclick = () => change({ resigned: "yes" });
    part("next-round").onclick = () => this.#nextRound();
    part("try-again").onclick = () => this.#act("again", false);
    part("copy-queue").onclick = () => copy(link(this.#secondTry()), "link to this queue");
    part("new-drill").onclick = () => change({ seed: newSeed(), ...NEW_DRILL });
    part("copy-drill").onclick = () => copy(link(), "link");
    // A button that kept the focus would take the next Enter or Space, which should play.
    document.addEventListener("click", ({ target }) => {
      const isButton = target instanceof Element && target.closest("button, summary, [type=checkbox]");
      if (isOpen() && isButton) part("practice").focus({ preventScroll: true });
    });
  }

  get #isPlaying() {
    return this.#turn !== null && !this.#turn.ending;
  }

  get #colours() {
    return new Map(this.#palettes[form().palette]);
  }

  /** The finished rounds, with this one unless it is a second try. */
  get #rounds() {
    const outcome = this.#turn?.ending?.outcome;
    return form().rounds + (outcome && !form().again ? LETTERS[outcome] : "");
  }

  /**
   * @param {Set<string>} changed
   * @param {{ isRestored?: boolean }} about
   */
  update(changed, { isRestored }) {
    const isNewStudy = STUDY_INPUTS.some((name) => changed.has(name));
    if (isNewStudy) this.#bestRate = "";
    // A link or a step of the history brings its own drill.
    if (isNewStudy && isRestored) this.#setAside = null;
    else if (isNewStudy) this.#setDrillAside();
    else if (changed.has("aim") && !isRestored) note({ ...NEW_ROUND, rounds: this.#rounds, again: "" });
    if (form().view !== "practice") return this.#leave();
    if (!isNewStudy && !DRILL_INPUTS.some((name) => changed.has(name))) return;
    if (!form().seed) note({ seed: newSeed() });
    this.#turn = null;
    if (!form().pattern.trim()) return this.#fail({ message: "This board has no pieces to play yet. Type them under Solve." });
    const mayBeNew = isNewStudy || changed.has("view");
    this.#dealing.run((/** @type {Calls} */ calls) => this.#deal(calls, mayBeNew), (/** @type {Error} */ error) => this.#fail(error));
    if (!this.#bestRate && mayBeNew) this.#rating.run((/** @type {Calls} */ calls) => this.#findBestRate(calls), () => {});
  }

  #setDrillAside() {
    this.#setAside ??= Object.fromEntries(Object.keys(NEW_DRILL).map((name) => [name, form()[name]]));
    note(NEW_DRILL);
  }

  #leave() {
    this.#dealing.stop();
    this.#rating.stop();
    this.#keys.releaseAll();
  }

  /**
   * @param {Calls} calls
   * @param {boolean} mayBeNew Whether the study may have changed since the last deal.
   */
  async #deal(calls, mayBeNew) {
    if (mayBeNew || this.#setAside) await this.#recognise(calls);
    const { seed, rounds, again, played, holding, resigned, aim, quiz } = form();
    const setups = quiz === "yes" && !played ? await this.#setupsOfGuide(calls) : [];
    const drill = {
      study: { ...study(), keep: aim.trim() || [] },
      seed: Number(seed),
      round: Math.max(0, rounds.length - (again ? 1 : 0)),
      played,
      holding: Boolean(holding),
      resigned: Boolean(resigned),
      guide: setups.map(({ pattern }) => pattern),
    };
    this.#show(await calls.edit("drill", { drill }), setups);
    for (const [action, isAllTheWay] of this.#early.splice(0)) if (!this.#turn?.ending) this.#act(action, isAllTheWay);
  }

  /**
   * Takes up the drill that was set aside, if only the colours or the spelling of its board have changed.
   * @param {Calls} calls
   */
  async #recognise({ edit }) {
    const { rows = [] } = await edit("board", { board: form().field });
    const key = JSON.stringify({ ...study(), board: rows.join().replace(/[A-Z]/g, "#") });
    if (this.#setAside && key === this.#studyKey) note(this.#setAside);
    this.#setAside = null;
    this.#studyKey = key;
  }

  /**
   * @param {Calls} calls
   * @returns {Promise<GuidedSetup[]>}
   */
  async #setupsOfGuide({ ask }) {
    const asked = { ...QUESTIONS.guide.request(), keep: [] };
    const request = JSON.stringify(asked);
    if (this.#guide?.request !== request) {
      hideQuiz();
      say("quiz-text", "Working out the guide…");
      const { results, error } = await ask(asked);
      if (error) throw new Error(error);
      this.#guide = { request, setups: results[0].setups ?? [] };
    }
    return this.#guide.setups;
  }

  /** @param {Calls} calls */
  async #findBestRate({ ask }) {
    const [result] = (await ask(forPage(QUESTIONS.rate.request(), QUESTIONS.rate))).results;
    this.#bestRate = result?.captions && !result.reason ? result.captions.rate : "unknown";
    this.#showTally();
  }

  /** @param {{ message: string }} error */
  #fail({ message }) {
    this.#early = [];
    say("drill-fault", withLabels(message));
    part("drill").hidden = true;
    say("tally", "");
    hideQuiz();
  }

  /**
   * @param {Turn} turn
   * @param {GuidedSetup[]} setups
   */
  #show(turn, setups) {
    const { ending, hands, aim, advice } = turn;
    this.#turn = turn;
    say("drill-fault", "");
    part("drill").hidden = false;
    this.#well.show(turn, this.#colours, this.#isJustPlayed);
    this.#isJustPlayed = false;
    for (const pad of part("pad").querySelectorAll("button")) {
      pad.disabled = Boolean(ending) || (pad.value === "hold" && hands.length < 2);
    }
    part("resign").disabled = Boolean(ending);
    part("next-round").disabled = !ending;
    part("verdict").textContent = ending?.text ?? (aim ? `Empty the board, and keep ${aim}.` : "Empty the board.");
    part("verdict").className = ending?.outcome ?? "";
    this.#showWay(ending?.way);
    if (advice !== null) askQuiz(setups, advice, this.#colours);
    else if (!form().played || form().quiz !== "yes") hideQuiz();
    this.#showTally();
  }

  /** @param {import("./well.js").Way | null | undefined} way */
  #showWay(way) {
    if (!way) return part("way").replaceChildren();
    const watch = element("button", { onclick: () => openInReplay(way.moves, way.start, way.at) }, "Watch it");
    part("way").replaceChildren("This way was open:", diagram(way.rows, this.#colours), watch);
  }

  #showTally() {
    if (!this.#turn) return;
    part("streak").textContent = String(streakOf(this.#rounds));
    say("tally", tallyInWords(this.#rounds, this.#bestRate || "being counted"));
  }

  /**
   * @param {Action} action
   * @param {number} time
   */
  #tap(action, time) {
    if (action === "drop" && time - this.#lastDropTap < DOUBLE_TAP_MS) return;
    if (action === "drop") this.#lastDropTap = time;
    this.#act(action, action === "down");
  }

  /**
   * @param {Action} action
   * @param {boolean} isAllTheWay
   */
  #act(action, isAllTheWay) {
    if (!this.#turn) {
      if (this.#isJustPlayed) this.#early.push([action, isAllTheWay]);
    } else if (action === "again") change(this.#secondTry());
    else if (this.#turn.ending) this.#actAfterRound(action);
    else if (action === "drop") this.#drop();
    else if (action === "hold") this.#well.swap();
    else this.#well.steer(action, isAllTheWay);
  }

  /** @param {Action} action */
  #actAfterRound(action) {
    if (action === "drop") this.#nextRound();
  }

  #drop() {
    const { move, hasSwapped } = this.#well;
    if (!move) return;
    this.#isJustPlayed = true;
    change({ played: [form().played, move].filter(Boolean).join(), holding: hasSwapped ? "yes" : form().holding });
  }

  #nextRound() {
    if (this.#turn?.ending) change({ ...NEW_ROUND, rounds: this.#rounds, again: "" });
  }

  /** The same queue from its start. Only the first ending counts. */
  #secondTry() {
    return { ...NEW_ROUND, rounds: this.#rounds, again: this.#turn?.ending ? "yes" : form().again };
  }
}

const newSeed = () => String(Math.floor(Math.random() * 1e9));
