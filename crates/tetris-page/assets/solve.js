// The solve view: a board and a pattern in, the rate and one list out.
import { commandLine } from "./command.js";
import { byId, onButtons, press, say } from "./dom.js";
import { change, form, link, look } from "./form.js";
import { Lane, edit, queueEdit } from "./lane.js";
import { Painter } from "./painter.js";
import { withProgress } from "./progress.js";
import { QUESTIONS, STUDY_INPUTS, forPage } from "./questions.js";
import { copy, download, save, tellError } from "./share.js";
import { TextBox, faultText } from "./textbox.js";

const FOUR_LINES = { height: "4", rules: "", hold: "yes", steering: "srs", see: "" };
const EXAMPLES = {
  "The usual opener": { ...FOUR_LINES, field: "####....##\n####...###\n####..####\n####...###", pattern: "*p4" },
  "A gap of 4 by 6": { ...FOUR_LINES, field: "####......\n".repeat(4).trim(), pattern: "*p7" },
  "Two lines from one queue": { ...FOUR_LINES, height: "2", field: "", pattern: "IIOOO" },
  "Four lines from nothing": { ...FOUR_LINES, field: "", pattern: "SZOTILJ,*p4" },
};
const MAX_HEIGHT = 24;
const LIST_INPUTS = ["list", "keep", "bag", "first", "palette"];
const MORE_ROOM = "The page has limits of time and memory. In a terminal, the command below has no time limit, and --memory gives it more room.";

export class SolveView {
  painter = new Painter(byId("painter"), (stroke) => this.paint(stroke));
  boxes = { board: new TextBox("field"), pattern: new TextBox("pattern") };
  searching = new Lane();
  // What is known about the present study, by request.
  answers = new Map();
  // Whether all that is on the screen answers the form.
  isSettled = false;

  constructor(setup) {
    this.palettes = setup.colours;
    for (let rows = 1; rows <= MAX_HEIGHT; rows++) byId("height").append(new Option(rows));
    byId("examples").append(...Object.keys(EXAMPLES).map((name) => new Option(name)));
    byId("examples").onchange = ({ target }) => change(EXAMPLES[target.value] ?? {}, { example: target.value });
    onButtons("questions", (list) => look({ list }));
    byId("add-row").onclick = () => this.painter.addRow(MAX_HEIGHT);
    byId("clear-field").onclick = () => change({ field: "" });
    byId("copy-study").onclick = () => copy(link(), "link");
    byId("copy-command").onclick = () => copy(byId("command").textContent, "command");
    byId("stop").onclick = () => this.stop();
    byId("resume").onclick = () => this.search({});
  }

  get colours() {
    return new Map(this.palettes[form().palette]);
  }

  paste(field) {
    change({ field });
  }

  update(changed, about) {
    const { view, list, rules } = form();
    const isNewStudy = STUDY_INPUTS.some((name) => changed.has(name));
    if (isNewStudy) {
      this.answers.clear();
      byId("rate").textContent = "";
      byId("rate-rules").textContent = "";
      byId("examples").value = about.example ?? "";
    }
    if (isNewStudy || LIST_INPUTS.some((name) => changed.has(name))) this.isSettled = false;
    press("questions", list);
    for (const options of byId("answers").querySelectorAll("[data-list]")) options.hidden = options.dataset.list !== list;
    byId("own-rules").hidden = Boolean(rules);
    if (view !== "solve") return this.searching.stop();
    this.boxes.pattern.fitLines();
    if (!this.isSettled) this.search(about);
  }

  search({ isKeystroke, isPainted }) {
    const { field, pattern, height, list } = form();
    const scrolls = !isKeystroke;
    this.keepScroll();
    this.showList({ summary: "" });
    this.offer(null);
    this.report({});
    const work = async (lane) => {
      const board = await lane.edit("board", { board: field, height: Number(height) || null });
      this.showBoard(board, isPainted);
      this.report(board, { scrolls });
      if (board.fault) return;
      const hasQueues = Boolean(pattern.trim());
      if (hasQueues && !(await this.showRate(lane, scrolls))) return;
      if (!hasQueues && !QUESTIONS[list]?.hasOwnPattern) this.showList({ summary: "Type a queue or a pattern, or pick an example." });
      else if (list in QUESTIONS) await this.showAnswer(QUESTIONS[list], board, lane);
      this.isSettled = true;
    };
    this.searching.run(work, (error) => this.fail(error));
  }

  // A shorter list would pull the page up under the pointer.
  keepScroll() {
    const answers = byId("answers");
    answers.style.minHeight = scrollY > 0 ? `${Math.max(0, innerHeight - answers.getBoundingClientRect().top)}px` : "";
  }

  showBoard(board, isPainted) {
    byId("painter").classList.toggle("stale", Boolean(board.fault));
    byId("height").options[0].text = board.written ? `${board.written}, from the board` : "usual";
    // A board that grew would move its rows from under the pointer.
    if (!board.fault) this.painter.show(isPainted ? { ...board, height: this.painter.height } : board, this.colours);
  }

  // Returns whether the study can be read. The rate's notes stand for all.
  async showRate(lane, scrolls) {
    const request = QUESTIONS.rate.request();
    const answer = await this.ask(request, QUESTIONS.rate, lane);
    this.report(reportOf(answer), { scrolls });
    if (answer.error) return false;
    const [{ captions, reason, rules }] = answer.results;
    byId("rate-rules").textContent = rules ? `Rules: ${rules}.` : "";
    byId("rate").textContent = captions ? `${reason ? "At least " : ""}${captions.rate}` : "Unknown";
    this.showList({ summary: reason ? gaveUp(reason) : "" });
    this.offer(request, QUESTIONS.rate);
    return true;
  }

  async showAnswer(question, board, lane) {
    const request = question.request(board);
    this.offer(null);
    if (question.needsHold && !request.hold && !request.rules) return this.showList({ summary: "Keeping a piece needs hold. Tick Hold to see this." });
    if (question.hasOwnPattern && board.rows.length === 0) return this.showList({ summary: "Draw or paste the board to build." });
    this.showList({ summary: "" });
    const answer = await this.ask(request, question, lane);
    if (answer.error) return this.showList({ summary: faultText(reportOf(answer).fault) });
    const [result] = answer.results;
    const { summary = "", nodes } = result.captions ? question.list(result, { colours: this.colours, board }) : {};
    const notes = reportOf(answer).notes.filter((note) => !byId("solve-notes").textContent.includes(note));
    this.showList({ summary: [summary, ...notes, result.reason && gaveUp(result.reason)].filter(Boolean).join("\n"), nodes });
    this.offer(request, question);
  }

  async ask(request, question, { ask, signal }) {
    const key = JSON.stringify(request);
    const work = (onProgress) => ask(forPage(request, question), onProgress);
    if (!this.answers.has(key)) this.answers.set(key, await withProgress(question.label, signal, work));
    return this.answers.get(key);
  }

  // Offers the command and the download of a request, or with none takes them away.
  offer(request, { sheet: format = "text", limit } = {}) {
    byId("offers").hidden = !request;
    if (!request) return;
    byId("command").textContent = commandLine(request);
    const colouring = format === "html" ? { palette: form().palette, ...(limit && { limit }) } : {};
    byId("save-sheet").onclick = () => download({ ...request, ...colouring, format }, (bytes) => save(bytes, request.command, format));
  }

  stop() {
    this.searching.stop();
    this.showList({ summary: "Stopped." });
    byId("resume").hidden = false;
    byId("resume").focus({ preventScroll: true });
  }

  // With no answer, the drawing may be older than the text.
  fail(error) {
    byId("painter").classList.add("stale");
    this.report({ fault: error });
    byId("resume").hidden = false;
  }

  showList({ summary, nodes = [] }) {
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
    const work = async () => {
      const { field } = form();
      const { board } = await edit("paint", { board: field, ...stroke });
      // The answer is about the old text, so it must not overwrite what was typed meanwhile.
      if (form().field === field) change({ field: board }, { isPainted: true });
    };
    queueEdit(work, (error) => {
      this.painter.redraw();
      tellError(error);
    });
  }
}

const gaveUp = (reason) => `The search ${reason}. ${MORE_ROOM}`;

// An answer's error and notes, as the text boxes show them. The page has no flags, so hints are left out.
function reportOf({ error, key, line, column, length, help, notes = [] }) {
  const fault = error && { field: key, message: error, help, mark: line && [line, column, length] };
  return { fault, notes: notes.map(({ text }) => `Note: ${text}.`) };
}
