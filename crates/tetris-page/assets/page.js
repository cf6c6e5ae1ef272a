// Starts the page, and passes each change of the form to its views.
import { byId, onButtons, press, say } from "./dom.js";
import { form, look, openLink, startForm } from "./form.js";
import { edit } from "./lane.js";
import { finishLoading } from "./loading.js";
import { PracticeView } from "./practice.js";
import { ReplayView } from "./replay.js";
import { stopDownload, tell } from "./share.js";
import { SolveView } from "./solve.js";
import { OPENER, STUDIES } from "./studies.js";

// How far each view was scrolled when it was left.
const scrolled = {};
let shownView;

function showView(name, names) {
  if (name === shownView) return;
  scrolled[shownView] = scrollY;
  shownView = name;
  press("views", name);
  for (const other of names) byId(other).hidden = other !== name;
  scrollTo(0, scrolled[name] ?? 0);
}

// A view that is opened with nothing in it starts with an example, once.
const shownExamples = new Set();

function exampleFor({ view, moves, board, field, pattern, ...others }) {
  const kind = view === "replay" ? "game" : "study";
  const isBlank = kind === "game" ? !moves && !board : !field && !pattern && others.list === "none";
  if (!isBlank || shownExamples.has(kind)) return {};
  shownExamples.add(kind);
  return kind === "game" ? { moves: byId("cases").querySelector("button").value } : STUDIES[OPENER];
}

function start(setup) {
  const option = ([name, label]) => new Option(label, name, name === setup.palette);
  byId("palette").append(...setup.palettes.map(option));
  const views = { replay: new ReplayView(setup), solve: new SolveView(setup), practice: new PracticeView(setup) };
  onButtons("views", (view) => look({ view, ...exampleFor({ ...form(), view }) }));
  // Outside a text box, what is pasted goes to the view's main one.
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text").replace(/\r\n?/g, "\n");
    if (openLink(text)) return event.preventDefault();
    if (text && !document.activeElement.matches("textarea, input[type=text]")) views[form().view].paste?.(text);
  });
  history.scrollRestoration = "manual";
  startForm(exampleFor, (changed, about) => {
    stopDownload();
    tell("");
    showView(form().view, Object.keys(views));
    for (const view of Object.values(views)) view.update(changed, about);
  });
  finishLoading();
}

edit("controls").then(start, (error) => say("loading", error.message));
