// Everything that the user has typed and chosen: its history, and its place in the link.
import { byId } from "./dom.js";

// The ids of the controls, which are also the keys of a link.
const CONTROLS = ["moves", "board", "movement", "palette", "field", "pattern", "hold", "height", "steering", "rules", "see", "keep", "bag", "first", "held", "wish", "fewest", "aim", "quiz"];
// The groups of buttons. A link holds the value of the one that is pressed.
const TABS = { view: "views", list: "questions" };
// The rest of a link: the game and the step on the screen, and the drill.
const PLACES = ["game", "step", "seed", "rounds", "played", "holding", "resigned", "again"];
// Typing on after a longer pause starts a new step of the history.
const PAUSE_MS = 1000;
const MAX_STEPS = 1000;

let current;
let defaults;
let notify;
let typing = null;
let linkTimer;
const past = [];
const future = [];

export const form = () => current;

// `exampleFor` gives the values to add to a blank start. `onChange` gets the names that changed, and
// what the change knows about itself.
export function startForm(exampleFor, onChange) {
  notify = onChange;
  const blanks = [...CONTROLS.map((name) => [name, initial(byId(name))]), ...PLACES.map((name) => [name, ""])];
  defaults = { ...Object.fromEntries(blanks), view: "replay", list: "none" };
  current = {};
  // What was typed while the page loaded is kept.
  const typed = CONTROLS.filter((name) => byId(name).type === "textarea" && byId(name).value);
  const given = { ...fromLink(location.hash), ...Object.fromEntries(typed.map((name) => [name, byId(name).value])) };
  show({ ...given, ...exampleFor(given) }, { isRestored: true });
  for (const name of CONTROLS) byId(name).addEventListener("input", (event) => onInput(name, event));
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  document.addEventListener("keydown", onKey);
  // The address itself may have been brought up to date since the event was sent.
  window.onhashchange = ({ newURL }) => change(fromLink(new URL(newURL).hash), { isRestored: true });
}

function initial(control) {
  if (control.type === "checkbox") return control.defaultChecked ? "yes" : "no";
  if (!control.options) return control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0]).value;
}

const valueOf = (control) => (control.type === "checkbox" ? (control.checked ? "yes" : "no") : control.value);

function onInput(name, { inputType, data, timeStamp }) {
  if (openLink(valueOf(byId(name)))) return;
  const isKeystroke = data?.length === 1 || /^(deleteContent|insertLineBreak|insertComposition)/.test(inputType);
  const isSameRun = typing?.name === name && typing.inputType === inputType;
  const lostMuch = current[name].length - valueOf(byId(name)).length > 1;
  const goesOn = isKeystroke && isSameRun && !lostMuch && timeStamp - typing.timeStamp < PAUSE_MS;
  if (!goesOn) remember();
  // A move is one step, so a separator ends the run.
  typing = isKeystroke && !/^[\s,]$/.test(data ?? "") ? { name, inputType, timeStamp } : null;
  show({ ...current, [name]: valueOf(byId(name)) }, { isKeystroke });
}

// Makes a change that can be undone.
export function change(values, about = {}) {
  if (Object.entries(values).some(([name, value]) => value !== current[name])) remember();
  typing = null;
  show({ ...current, ...values }, about);
}

// Goes to another tab, which is not worth a step of the history.
export function look(tabs) {
  show({ ...current, ...tabs }, {});
}

// Records where a view has got to. No view needs to hear of that.
export function note(places) {
  current = { ...current, ...places };
  updateLinkSoon();
}

// Makes a change that the browser's Back takes back too.
export function go(values, about) {
  history.replaceState(null, "", link());
  change(values, about);
  history.pushState(null, "", link());
}

// What was undone is not thrown away by a new change: further steps back lead to it.
function remember() {
  if (future.length) past.push(current, ...future.splice(0).reverse());
  past.push(current);
  past.splice(0, past.length - MAX_STEPS);
}

const undo = () => travel(past, future);
const redo = () => travel(future, past);

function travel(from, to) {
  if (from.length === 0) return;
  typing = null;
  to.push(current);
  show(from.pop(), { isRestored: true });
}

// The boxes' own histories know nothing of the buttons' edits, so this one takes their keys.
function onKey(event) {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function show(values, about) {
  const changed = new Set(Object.keys(values).filter((name) => values[name] !== current[name]));
  current = values;
  for (const name of CONTROLS) {
    const control = byId(name);
    if (control.type === "checkbox") control.checked = values[name] === "yes";
    else if (control.value !== values[name]) control.value = values[name];
  }
  byId("undo").disabled = past.length === 0;
  byId("redo").disabled = future.length === 0;
  updateLinkSoon();
  notify(changed, about);
}

// Browsers limit how often the address may change.
function updateLinkSoon() {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => history.replaceState(null, "", link()), 100);
}

// A link with a pattern and no list means the solutions, as it does in format version 1.
const defaultIn = (pattern, name) => (name === "list" && pattern ? "solutions" : defaults[name]);

export function link(values = {}) {
  const chosen = Object.entries({ ...current, ...values }).filter(([name, value]) => value !== defaultIn(current.pattern, name));
  return `${location.href.split("#")[0]}#${new URLSearchParams(chosen)}`;
}

// Opens `text` if it is a link of this page, from any host, and says whether it was.
export function openLink(text) {
  const hash = text.trim().match(/^https?:\/\/[^\s#]+(#\w+=\S*)$/)?.[1];
  const isOurs = Boolean(hash) && [...new URLSearchParams(hash.slice(1)).keys()].every((name) => name in defaults);
  if (isOurs) change(fromLink(hash), { isRestored: true });
  return isOurs;
}

function fromLink(hash) {
  const saved = new URLSearchParams(hash.slice(1));
  const read = (name) => {
    const value = saved.get(name)?.replace(/\r\n?/g, "\n");
    return value !== undefined && (choicesOf(name)?.includes(value) ?? true) ? value : defaultIn(saved.get("pattern"), name);
  };
  return Object.fromEntries(Object.keys(defaults).map((name) => [name, read(name)]));
}

// The values that `name` can have, unless it is free text.
function choicesOf(name) {
  if (name in TABS) return [...byId(TABS[name]).children].map((button) => button.value);
  if (PLACES.includes(name)) return undefined;
  const control = byId(name);
  if (control.type === "checkbox") return ["yes", "no"];
  return control.options && [...control.options].map((option) => option.value);
}
