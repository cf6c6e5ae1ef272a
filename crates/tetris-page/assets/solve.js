// The solve view: a board and a pattern in, the rate and one list out.
import { byId, onButtons, press, say } from "./dom.js";
import { change, form, link, look } from "./form.js";
import { Lane, ask, queueEdit } from "./lane.js";
import { Painter } from "./painter.js";
import { listFailing, listSaves, listSolutions } from "./results.js";
import { copy, tellError } from "./share.js";
import { TextBox, faultText } from "./textbox.js";

const FOUR_LINES = { height: "4", hold: "yes", steering: "srs" };
const EXAMPLES = {
  "The usual opener": { ...FOUR_LINES, field: "####....##\n####...###\n####..####\n####...###", pattern: "*p4" },
  "A gap of 4 by 6": { ...FOUR_LINES, field: "####......\n".repeat(4).trim(), pattern: "*p7" },
  "Two lines from one queue": { ...FOUR_LINES, height: "2", field: "", pattern: "IIOOO" },
  "Four lines from nothing": { ...FOUR_LINES, field: "", pattern: "SZOTILJ,*p4" },
};
const MAX_HEIGHT = 24;
// Quicker work shows no progress bar, which would only flicker.
const PATIENCE_MS = 250;

export class SolveView {
  static INPUTS = ["field", "pattern", "hold", "height", "steering"];

  painter = new Painter(byId("painter"), (stroke) => this.paint(stroke));
  boxes = { board: new TextBox("field"), pattern: new TextBox("pattern") };
  searching = new Lane();
  // What is known about the present input, by question.
  answers = new Map();

  constructor(setup) {
    this.palettes = setup.colours;
    for (let rows = 1; rows <= MAX_HEIGHT; rows++) byId("height").append(new Option(rows));
    byId("examples").append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
    byId("examples").onchange = ({ target }) => change(EXAMPLES[target.value] ?? {}, { example: target.value });
    onButtons("questions", (list) => look({ list }));
    byId("clear-field").onclick = () => change({ field: "" });
    byId("copy-study").onclick = () => copy(link(), "link");
    byId("stop").onclick = () => this.stop();
    byId("resume").onclick = () => this.search({});
    byId("painter").onpaste = (event) => change({ field: event.clipboardData.getData("text").replace(/\r\n?/g, "\n") });
  }

  get colours() {
    return new Map(this.palettes[form().palette]);
  }

  update(changed, about) {
    const isNewInput = SolveView.INPUTS.some((name) => changed.has(name));
    if (isNewInput) {
      this.answers.clear();
      byId("examples").value = about.example ?? "";
    }
    press("questions", form().list);
    if (form().view !== "solve") return this.searching.stop();
    if (isNewInput || ["view", "list", "palette"].some((name) => changed.has(name))) this.search(about);
  }

  search({ isKeystroke }) {
    const { field, pattern, hold, height, steering, list } = form();
    const request = { board: field, pattern, hold: hold === "yes", height: Number(height) || null, movement: steering };
    const scrolls = !isKeystroke;
    if (!this.answers.has("rate")) byId("rate").textContent = "";
    this.showList({ summary: "", nodes: [] });
    this.report({});
    const work = async (ask, signal) => {
      const board = await ask("board", request);
      byId("painter").classList.toggle("stale", Boolean(board.fault));
      if (board.fault) return this.report(board, { scrolls });
      this.painter.show(board, this.colours);
      if (!pattern.trim()) return this.showList({ summary: "Type a queue or a pattern, or pick an example.", nodes: [] });

      const study = (question) => this.study(question, request, ask, signal);
      const rate = await study("rate");
      this.report(rate, { scrolls });
      if (rate.fault) return;
      if (rate.reason) return this.showGaveUp(rate);
      byId("rate").textContent = rate.rate;
      if (list === "failing") return this.showList(listFailing(rate));

      const answer = await study(list);
      if (answer.reason) return this.showGaveUp(answer);
      this.showList(list === "saves" ? listSaves(answer) : listSolutions(answer, this.colours));
    };
    this.searching.run(work, (error) => this.report({ fault: error }));
  }

  async study(question, request, ask, signal) {
    if (this.answers.has(question)) return this.answers.get(question);
    const bar = byId("working").querySelector("progress");
    const started = performance.now();
    const timer = setInterval(() => {
      byId("working").hidden = false;
      byId("elapsed").textContent = `${Math.round((performance.now() - started) / 1000)} s`;
    }, PATIENCE_MS);
    const finish = () => {
      clearInterval(timer);
      signal.removeEventListener("abort", finish);
      byId("working").hidden = true;
      bar.removeAttribute("value");
    };
    signal.addEventListener("abort", finish);
    try {
      const answer = await ask(`study/${question}`, request, (share) => (bar.value = share));
      this.answers.set(question, answer);
      return answer;
    } finally {
      // After an abort the bar already belongs to the next search.
      if (!signal.aborted) finish();
    }
  }

  stop() {
    this.searching.stop();
    this.showList({ summary: "Stopped.", nodes: [] });
    byId("resume").hidden = false;
    byId("resume").focus({ preventScroll: true });
  }

  showGaveUp({ reason }) {
    this.showList({ summary: `Unknown: the search ${reason}. The tetris command can be given more.`, nodes: [] });
  }

  showList({ summary, nodes }) {
    byId("summary").textContent = summary;
    byId("listing").replaceChildren(...nodes);
    byId("resume").hidden = true;
  }

  report({ fault, notes = [] }, { scrolls } = {}) {
    say("solve-fault", faultText(fault));
    say("solve-notes", notes.join("\n"));
    for (const [name, box] of Object.entries(this.boxes)) box.mark(fault?.field === name ? fault : null, { scrolls });
  }

  paint(stroke) {
    queueEdit(async () => {
      const { field } = form();
      const { board } = await ask("paint", { board: field, ...stroke });
      // The answer is about the old text, so it must not overwrite what was typed meanwhile.
      if (form().field === field) change({ field: board });
    }, tellError);
  }
}
