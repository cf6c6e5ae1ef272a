// The lists of the solve view. Each gives its summary, and the nodes to put under it.
import { element } from "./dom.js";
import { change, form } from "./form.js";
import { copy } from "./share.js";

export function listSolutions({ solutions, captions }, colours) {
  const { summary, count, start } = captions;
  const cut = count > solutions.length ? `. The first ${solutions.length} are shown.` : "";
  const figures = solutions.map((solution, index) => figure(solution, captions.solutions[index], index + 1, start, colours));
  return { summary: summary + cut, nodes: [element("div", { className: "diagrams" }, ...figures)] };
}

function figure({ rows, pieces, moves }, { rate, running, fumen }, number, start, colours) {
  const canvas = element("canvas", { role: "img", ariaLabel: rows.join("/") });
  const width = rows[0]?.length ?? 10;
  const size = Math.max(2, Math.floor(Math.min(320 / width, 32)));
  new CellPen(canvas, { width, floor: 0, count: rows.length, size, footer: 0 }).board([...rows].reverse(), colours);

  const caption = element("figcaption", {}, element("b", {}, `${number}. ${pieces}`), rate);
  if (running) caption.append(element("br"), `so far ${running}`);
  const open = () => {
    const { steering } = form();
    const movement = ["jstris", "tetrio"].includes(steering) ? steering : "";
    change({ view: "replay", moves, board: start, movement }, { at: 0 });
    document.querySelector(".player-play").focus();
  };
  const buttons = element(
    "div",
    { className: "row" },
    element("button", { onclick: open }, "Open"),
    element("button", { onclick: () => copy(fumen, "fumen"), disabled: !fumen }, "Copy fumen"),
  );
  return element("figure", {}, canvas, caption, buttons);
}

export function listSaves({ captions: { saves } }) {
  const row = ([piece, rate]) => element("tr", {}, element("th", { scope: "row" }, piece), element("td", {}, rate));
  const table = element("table", {}, ...Object.entries(saves).map(row));
  return { summary: "The queues that can clear the board and keep each piece in hold.", nodes: [table] };
}

export function listFailing({ solvable, total, failing }) {
  const count = total - solvable;
  if (count === 0) return { summary: "No queue fails.", nodes: [] };
  const cut = count > failing.length ? ` The first ${failing.length} are shown.` : "";
  const button = element("button", { onclick: () => copy(failing.join("\n"), "queues") }, "Copy the queues");
  const summary = `${count} ${count === 1 ? "queue fails" : "queues fail"}.${cut}`;
  return { summary, nodes: [button, element("pre", {}, failing.join(" "))] };
}
