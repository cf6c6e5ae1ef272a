// The solve view: a board and a pattern in, the rate and one list out.
import { commandLine } from "./command.js";
import { byId, element, onButtons, press, say } from "./dom.js";
import { change, form, link, look } from "./form.js";
import { withLabels } from "./labels.js";
import { Lane, edit, queueEdit } from "./lane.js";
import { Painter } from "./painter.js";
import { withProgress } from "./progress.js";
import { QUESTIONS, STUDY_INPUTS, forPage, study } from "./questions.js";
import { copy, download, save, tellError } from "./share.js";
import { STUDIES, nameOfStudy } from "./studies.js";
import { TextBox, faultText } from "./textbox.js";

const MAX_HEIGHT = 24;
const LIST_INPUTS = ["list", "keep", "bag", "first", "wish", "fewest", "palette"];
const MOST_ANSWERS = 24;
const MORE_ROOM = "The page has limits of time and memory. In a terminal, the same command has no time limit, and --memory gives it more room.";

export class SolveView {
  painter = new Painter(byId("painter"), (stroke) => this.redraw("paint", stroke));
  boxes = { board: new TextBox("field"), pattern: new TextBox("pattern") };
  searching = new Lane();
  // The latest answers, by request, so that Undo needs no new search.
  answers = new Map();
  // Whether all that is on the screen answers the form.
  isSettled = false;

  constructor(setup) {
    this.palettes = setup.colours;
    for (let rows = 1; rows <= MAX_HEIGHT; rows++) byId("height").append(new Option(rows));
    byId("examples").append(...Object.keys(STUDIES).map((name) => new Option(name)));
    byId("examples").onchange = ({ target }) => change(STUDIES[target.value] ?? {});
    const brush = (value) => element("button", { value, ariaLabel: value === "#" ? "Grey" : value }, value.replace("#", ""));
    byId("brushes").append(...[..."#TILJSZO"].map(brush));
    onButtons("brushes", (symbol) => this.takeBrush(symbol));
    byId("mirror").onclick = () => this.redraw("mirror", {});
    byId("copy-field").onclick = () => this.copyBoard().catch(tellError);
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

  // What reads as a pattern is one. As a board it would have only full rows.
  paste(text) {
    queueEdit(async () => change((await edit("words", { pattern: text })) ? { pattern: text.trim() } : { field: text }), tellError);
  }

  takeBrush(symbol) {
    this.painter.brush = symbol;
    press("brushes", symbol);
    for (const button of byId("brushes").children) button.style.background = this.colours.get(button.value);
  }

  async copyBoard() {
    const { fumen, fault } = await edit("board", { board: form().field });
    if (!fumen) throw new Error(fault?.message ?? "A fumen holds only a board that is 10 wide, of up to 23 rows.");
    await copy(fumen, "fumen");
  }

  update(changed, about) {
    const { view, list, rules } = form();
    const isNewStudy = STUDY_INPUTS.some((name) => changed.has(name));
    if (isNewStudy) {
      byId("rate").textContent = "";
      byId("rate-rules").textContent = "";
      byId("examples").value = nameOfStudy(form(), STUDY_INPUTS);
    }
    if (isNewStudy || LIST_INPUTS.some((name) => changed.has(name))) this.isSettled = false;
    press("questions", list);
    this.takeBrush(this.painter.brush);
    for (const options of byId("answers").querySelectorAll("[data-list]")) options.hidden = !options.dataset.list.split(" ").includes(list);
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
      const words = await lane.edit("words", { pattern });
      byId("words").textContent = words ? `That is ${words}.` : "";
      const hasQueues = Boolean(pattern.trim());
      if (hasQueues && !(await this.showRate(lane, scrolls))) return;
      if (!hasQueues && !QUESTIONS[list]?.hasOwnPattern) this.showList({ summary: "Type the pieces that come, or pick a study." });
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
    byId("height").options[0].text = board.written ? `${board.written}, from the board` : "up to 4";
    // A board that grew would move its rows from under the pointer.
    if (!board.fault) this.painter.show(isPainted ? { ...board, height: this.painter.height } : board, this.colours);
  }

  // Returns whether the study can be read. The rate's notes stand for all.
  async showRate(lane, scrolls) {
    const request = QUESTIONS.rate.request();
    const answer = await this.ask(request, QUESTIONS.rate, lane);
    this.report(reportOf(answer), { scrolls });
    if (answer.error) return false;
    const [{ captions, reason, rules, solvable, total }] = answer.results;
    byId("rate-rules").textContent = rules ? `Rules: ${rules}.` : "";
    const figure = element("b", {}, captions ? `${reason ? "≥ " : ""}${captions.percent}` : "Unknown");
    byId("rate").replaceChildren(figure, captions ? ` ${solvable}/${total} queues clear` : "");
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
    const { summary = "", nodes } = result.captions ? question.list(result, { colours: this.colours, board, study: study() }) : {};
    const notes = reportOf(answer).notes.filter((note) => !byId("solve-notes").textContent.includes(note));
    this.showList({ summary: [summary, ...notes, result.reason && gaveUp(result.reason)].filter(Boolean).join("\n"), nodes });
    this.offer(request, question);
  }

  async ask(request, question, { ask, signal }) {
    const key = JSON.stringify(request);
    const work = (onProgress) => ask(forPage(request, question), onProgress);
    const answer = this.answers.get(key) ?? (await withProgress(question.label, signal, work));
    this.answers.delete(key);
    this.answers.set(key, answer);
    if (this.answers.size > MOST_ANSWERS) this.answers.delete(this.answers.keys().next().value);
    return answer;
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

  redraw(task, keys) {
    const work = async () => {
      const { field } = form();
      const { board } = await edit(task, { board: field, ...keys });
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
  const fault = error && { field: key, message: withLabels(error), help: help && withLabels(help), mark: line && [line, column, length] };
  return { fault, notes: notes.map(({ text }) => `Note: ${withLabels(text)}.`) };
}
