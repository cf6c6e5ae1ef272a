// The lists of the solve view. Each gives its summary, and the nodes to put under it.
import { element } from "./dom.js";
import { diagram } from "./drawing.js";
import { change, form } from "./form.js";
import { edit } from "./lane.js";
import { openInReplay } from "./replay.js";
import { copy, tell, tellError } from "./share.js";

const MOST_WAYS_TO_BUILD = 60;

const button = (text, onclick) => element("button", { onclick }, text);
const sheet = (figures) => [element("div", { className: "diagrams" }, ...figures)];

function figure(picture, words, fumen, ...buttons) {
  const copying = Object.assign(button("Copy fumen", () => copy(fumen, "fumen")), { disabled: !fumen });
  const actions = element("div", { className: "row" }, ...buttons, copying);
  return element("figure", {}, picture, element("figcaption", {}, ...words), actions);
}

function table(rates) {
  const row = ([name, rate]) => element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, rate));
  return [element("table", {}, ...rates.map(row))];
}

export function listSolutions({ solutions, captions }, { colours }) {
  const { summary, count, start } = captions;
  const figures = solutions.map(({ rows, pieces, moves }, index) => {
    const { rate, running, details, fumen } = captions.solutions[index];
    const more = [running && `so far ${running}`, ...details].filter(Boolean).join(", ");
    const words = [element("b", {}, `${index + 1}. ${pieces}`), rate, element("br"), more];
    return figure(diagram(rows, colours), words, fumen, button("Open", () => openInReplay(moves, start, 0)));
  });
  const cut = count > solutions.length ? `. The first ${solutions.length} are shown.` : "";
  const sight = form().see ? "\nThis list takes the whole queue as known, so its rate can be above the one with your pieces in sight." : "";
  return { summary: summary + cut + sight, nodes: sheet(figures) };
}

export function listSetups({ setups, captions }, { colours, board, study }) {
  const use = async (rows, moves) => {
    const rest = await edit("rest", { built: { study, moves } });
    change({ field: rows.join("\n"), height: String(board.lines ?? form().height), bag: form().pattern, pattern: rest ?? "", held: "", list: "none" });
    tell(`The setup is now the board. ${rest ? "The pattern has the pieces that are left." : "Type the pieces that follow it."}`);
    scrollTo(0, 0);
  };
  const figures = setups.map(({ rows, moves, pattern }, index) => {
    const { caption, fumen } = captions.setups[index];
    const starts = pattern ? [element("br"), "When you see ", element("code", {}, pattern)] : [];
    return figure(diagram(rows, colours), [caption, ...starts], fumen, button("Use", () => use(rows, moves).catch(tellError)));
  });
  return { summary: captions.summary, nodes: sheet(figures) };
}

// The result is that of `cover` for a coloured board, and that of `setups` for a grey one.
export function listCover({ setups, captions }, { colours }) {
  if (captions.rate) return { summary: `${captions.rate} of the queues can build this board.`, nodes: [] };
  const figures = setups.slice(0, MOST_WAYS_TO_BUILD).map(({ rows }, index) => {
    const { caption, fumen } = captions.setups[index];
    return figure(diagram(rows, colours), [caption], fumen);
  });
  return { summary: `The queues that can build this board, in any way: ${captions.summary}.`, nodes: sheet(figures) };
}

export function listSaves({ captions: { saves } }) {
  return { summary: "The queues that can clear the board and keep each piece in hold.", nodes: table(Object.entries(saves)) };
}

export function listKeeps({ captions: { keeps, rate } }) {
  const summary = "The queues that can clear the board and keep this for the next clear, in hold or in the bag.";
  return { summary, nodes: table(keeps.length > 1 ? [...keeps, ["any of them", rate]] : keeps) };
}

export function listFailing({ solvable, total, failing }) {
  const count = total - solvable;
  if (count === 0) return { summary: "No queue fails.", nodes: [] };
  const cut = count > failing.length ? ` The first ${failing.length} are shown.` : "";
  // A line each, so that what is copied from the screen reads back as so many queues.
  const lines = failing.join("\n");
  const list = element("pre", {}, lines);
  list.style.columnWidth = `${failing[0].length + 1}ch`;
  const summary = `${count} ${count === 1 ? "queue fails" : "queues fail"}.${cut}`;
  return { summary, nodes: [button("Copy the queues", () => copy(lines, "queues")), list] };
}
