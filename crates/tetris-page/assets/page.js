// Starts the page, and passes each change of the form to its two views.
import { byId, onButtons, press, say } from "./dom.js";
import { form, look, startForm } from "./form.js";
import { edit } from "./lane.js";
import { ReplayView } from "./replay.js";
import { tell } from "./share.js";
import { SolveView } from "./solve.js";

function start(setup) {
  const option = (name) => new Option(name, name, name === setup.palette);
  byId("palette").append(...setup.palettes.map(option));
  const views = { replay: new ReplayView(setup), solve: new SolveView(setup) };
  onButtons("views", (view) => look({ view }));
  startForm((changed, about) => {
    tell("");
    press("views", form().view);
    for (const name of Object.keys(views)) byId(name).hidden = name !== form().view;
    for (const view of Object.values(views)) view.update(changed, about);
  });
}

edit("controls").then(start, (error) => say("fault", error.message));
