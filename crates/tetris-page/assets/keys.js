// @ts-check
// The keys of a drill: which does what, how a held one repeats, and the controls that set both.
import { element } from "./dom.js";

/** @typedef {keyof typeof ACTIONS} Action */
/** @typedef {keyof typeof TIMES} Time */
/** @typedef {{ codes: Record<string, string[]>, times: Record<string, number> }} Settings */

const ACTIONS = {
  left: { label: "Left", codes: ["ArrowLeft"] },
  right: { label: "Right", codes: ["ArrowRight"] },
  down: { label: "Soft drop", codes: ["ArrowDown"] },
  drop: { label: "Hard drop", codes: ["Space", "Enter"] },
  clockwise: { label: "Turn clockwise", codes: ["ArrowUp", "KeyX"] },
  anticlockwise: { label: "Turn anticlockwise", codes: ["KeyZ"] },
  half: { label: "Half turn", codes: ["KeyA"] },
  hold: { label: "Hold", codes: ["KeyC", "ShiftLeft"] },
  again: { label: "Try again", codes: ["KeyR"] },
};
const TIMES = {
  delay: { label: "Before a shift repeats (DAS)", ms: 150 },
  shift: { label: "Between shifts (ARR)", ms: 30 },
  fall: { label: "Between rows of a soft drop", ms: 20 },
};
const LONGEST_MS = 1000;
// With no time between repeats the piece goes all the way, which is done anew each frame.
const FRAME_MS = 16;
const STORED = "tetris-keys";

export class Keys {
  #settings = load();
  /**
   * The keys that are down and repeat, each with its timer.
   * @type {Map<string, { action: Action, timer: number }>}
   */
  #held = new Map();
  /** @type {Action | null} */
  #beingSet = null;
  #root;
  #act;

  /**
   * @param {HTMLElement} root Where the settings go.
   * @param {() => boolean} isOn Whether the keys are the drill's now.
   * @param {(action: Action, isAllTheWay: boolean) => void} act
   */
  constructor(root, isOn, act) {
    this.#root = root;
    this.#act = act;
    document.addEventListener("keydown", (event) => isOn() && this.#press(event));
    document.addEventListener("keyup", ({ code }) => this.#release(code));
    // A key that is let go elsewhere sends no event.
    window.addEventListener("blur", () => this.releaseAll());
    this.#show();
  }

  releaseAll() {
    for (const { timer } of this.#held.values()) clearTimeout(timer);
    this.#held.clear();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.#beingSet) return this.#bind(this.#beingSet, event);
    const { code, target } = event;
    const isOn = (/** @type {string} */ selector) => target instanceof Element && target.matches(selector);
    const isPressing = ["Enter", "Space"].includes(code) && isOn("button, summary");
    const isTyping = isOn("input:not([type=checkbox]), select");
    const action = actions().find((name) => this.#settings.codes[name].includes(code));
    const isShortcut = (event.ctrlKey && !code.startsWith("Control")) || event.metaKey || event.altKey;
    if (!action || isPressing || isTyping || isShortcut) return;
    event.preventDefault();
    if (event.repeat) return;
    const { delay, shift, fall } = this.#settings.times;
    this.#act(action, action === "down" && fall === 0);
    if (action === "down") this.#repeat(code, action, fall, fall);
    if (action === "left" || action === "right") {
      // Of two shifts the later one counts.
      for (const other of this.#held.values()) if (other.action !== "down") clearTimeout(other.timer);
      this.#repeat(code, action, delay, shift);
    }
  }

  /**
   * @param {string} code
   * @param {Action} action
   * @param {number} first The time to the next repeat.
   * @param {number} later The time between those after it.
   */
  #repeat(code, action, first, later) {
    clearTimeout(this.#held.get(code)?.timer);
    const again = () => {
      this.#repeat(code, action, later || FRAME_MS, later);
      this.#act(action, later === 0);
    };
    this.#held.set(code, { action, timer: window.setTimeout(again, first) });
  }

  /** @param {string} code */
  #release(code) {
    const released = this.#held.get(code);
    if (!released) return;
    clearTimeout(released.timer);
    this.#held.delete(code);
    const { delay, shift } = this.#settings.times;
    for (const [other, { action }] of this.#held) {
      if (action !== "down" && released.action !== "down") this.#repeat(other, action, delay, shift);
    }
  }

  /**
   * @param {Action} action
   * @param {KeyboardEvent} event
   */
  #bind(action, event) {
    event.preventDefault();
    const { codes } = this.#settings;
    if (event.code !== "Escape") {
      for (const name of actions()) codes[name] = codes[name].filter((code) => code !== event.code);
      codes[action] = [event.code];
    }
    this.#beingSet = null;
    save(this.#settings);
    this.#show();
  }

  #show() {
    const reset = () => {
      this.#settings = usualSettings();
      save(this.#settings);
      this.#show();
    };
    const times = /** @type {Time[]} */ (Object.keys(TIMES));
    this.#root.replaceChildren(
      ...actions().map((action) => this.#keyControl(action)),
      ...times.map((time) => this.#timeControl(time)),
      element("button", { onclick: reset }, "Use the usual keys"),
    );
  }

  /** @param {Action} action */
  #keyControl(action) {
    const onclick = () => {
      this.#beingSet = action;
      this.#show();
    };
    const keys = this.#settings.codes[action].map(nameOfKey).join(" or ") || "No key";
    const text = this.#beingSet === action ? "Press a key" : keys;
    return element("label", {}, ACTIONS[action].label, element("button", { value: action, onclick }, text));
  }

  /** @param {Time} time */
  #timeControl(time) {
    const { times } = this.#settings;
    const box = element("input", { type: "number", name: time, min: 0, max: LONGEST_MS, value: times[time] });
    box.oninput = () => {
      if (isTime(box.valueAsNumber)) times[time] = box.valueAsNumber;
      save(this.#settings);
    };
    return element("label", {}, `${TIMES[time].label}, in ms`, box);
  }
}

const actions = () => /** @type {Action[]} */ (Object.keys(ACTIONS));

/** @param {string} code */
const nameOfKey = (code) => code.replace(/^(Key|Digit|Arrow)/, "").replace(/(.+)(Left|Right)$/, "$2 $1");

/** @param {unknown} ms */
const isTime = (ms) => typeof ms === "number" && ms >= 0 && ms <= LONGEST_MS;

/** @returns {Settings} */
function usualSettings() {
  return {
    codes: Object.fromEntries(Object.entries(ACTIONS).map(([action, { codes }]) => [action, codes])),
    times: Object.fromEntries(Object.entries(TIMES).map(([time, { ms }]) => [time, ms])),
  };
}

/** @returns {Settings} */
function load() {
  const usual = usualSettings();
  try {
    const { codes, times } = JSON.parse(localStorage.getItem(STORED) ?? "{}");
    return { codes: { ...usual.codes, ...codes }, times: { ...usual.times, ...times } };
  } catch {
    // A browser may deny the page its storage.
    return usual;
  }
}

/** @param {Settings} settings */
function save(settings) {
  try {
    localStorage.setItem(STORED, JSON.stringify(settings));
  } catch {
    // The settings then last until the page is closed.
  }
}
