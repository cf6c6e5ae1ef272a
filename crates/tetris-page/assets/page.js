// Starts the page, and passes each change of the form to its views.
import { byId, onButtons, press, say } from "./dom.js";
import { form, look, startForm } from "./form.js";
import { edit } from "./lane.js";
import { PracticeView } from "./practice.js";
import { ReplayView } from "./replay.js";
import { stopDownload, tell } from "./share.js";
import { SolveView } from "./solve.js";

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

function start(setup) {
  const option = (name) => new Option(name, name, name === setup.palette);
  byId("palette").append(...setup.palettes.map(option));
  const views = { replay: new ReplayView(setup), solve: new SolveView(setup), practice: new PracticeView(setup) };
  onButtons("views", (view) => {
    look({ view });
    // The keys that play a drill must not press this button again.
    if (view === "practice") byId("practice").focus({ preventScroll: true });
  });
  // Outside a text box, what is pasted goes to the view's main one.
  document.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData.getData("text").replace(/\r\n?/g, "\n");
    if (text && !document.activeElement.matches("textarea, input[type=text]")) views[form().view].paste?.(text);
  });
  history.scrollRestoration = "manual";
  startForm((changed, about) => {
    stopDownload();
    tell("");
    showView(form().view, Object.keys(views));
    for (const view of Object.values(views)) view.update(changed, about);
  });
}

edit("controls").then(start, (error) => say("fault", error.message));
