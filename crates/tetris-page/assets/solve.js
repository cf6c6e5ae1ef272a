// The solve view: a board and a pattern in, the rate and one list out.
import { byId, onButtons, press, say } from "./dom.js";
import { change, form, link, look } from "./form.js";
import { Lane, edit, queueEdit } from "./lane.js";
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
// Longer lists would make the page slow, and no one would read them there.
const QUESTIONS = {
  rate: { command: "chance", limit: 5040 },
  saves: { command: "chance", saves: true, limit: 0 },
  solutions: { command: "solutions", limit: 500 },
  minimal: { command: "solutions", minimal: true, limit: 500 },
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
    const surface = { board: field, height: Number(height) || null };
    const keys = { ...surface, board: field.trim() ? field : null, pattern, hold: hold === "yes", movement: steering };
    const scrolls = !isKeystroke;
    if (!this.answers.has("rate")) byId("rate").textContent = "";
    this.showList({ summary: "", nodes: [] });
    this.report({});
    const work = async (lane) => {
      const board = await lane.edit("board", surface);
      byId("painter").classList.toggle("stale", Boolean(board.fault));
      if (board.fault) return this.report(board, { scrolls });
      this.painter.show(board, this.colours);
      if (!pattern.trim()) return this.showList({ summary: "Type a queue or a pattern, or pick an example.", nodes: [] });

      // The result of a question, unless it has none. The rate's notes stand for all.
      const study = async (question) => {
        const answer = await this.study(question, keys, lane);
        if (question === "rate" || answer.error) this.report(reportOf(answer), { scrolls });
        const [result] = answer.results ?? [];
        if (result && !result.captions) this.showGaveUp(result);
        return result?.captions && result;
      };
      const rate = await study("rate");
      if (!rate) return;
      byId("rate").textContent = rate.captions.rate;
      if (list === "failing") return this.showList(listFailing(rate));

      const result = await study(list);
      if (result) this.showList(list === "saves" ? listSaves(result) : listSolutions(result, this.colours));
    };
    this.searching.run(work, (error) => this.report({ fault: error }));
  }

  async study(question, keys, { ask, signal }) {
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
      const answer = await ask({ ...QUESTIONS[question], ...keys, captions: true }, (share) => (bar.value = share));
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
      const { board } = await edit("paint", { board: field, ...stroke });
      // The answer is about the old text, so it must not overwrite what was typed meanwhile.
      if (form().field === field) change({ field: board });
    }, tellError);
  }
}

// An answer's error and notes, as the text boxes show them. The page has no flags, so hints are left out.
function reportOf({ error, key, line, column, length, help, notes = [] }) {
  const fault = error && { field: key, message: error, help, mark: line && [line, column, length] };
  return { fault, notes: notes.map(({ text }) => `Note: ${text}.`) };
}
