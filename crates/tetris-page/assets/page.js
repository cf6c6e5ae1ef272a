"use strict";

const byId = (id) => document.getElementById(id);
const fields = { moves: byId("moves"), board: byId("board"), palette: byId("palette") };
const player = new TetrisPlayer(byId("player"));
const chosen = { piece: "T", turns: 0 };
let setup;
let hovered = null;
let requests = 0;

const form = () => Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value]));

function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

async function post(path) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(form()) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("The server does not answer. Is tetris page still running?");
  });
  if (response.status === 413) throw new Error("This is more than the page takes (256 KiB). Use tetris show.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// Typing

async function refresh() {
  const request = ++requests;
  try {
    const { game, fault, notes } = await (await post("api/replay")).json();
    if (request !== requests) return;
    player.load(game);
    showFault(fault);
    say("notes", notes.join("\n"));
    showPieces();
    history.replaceState(null, "", link());
  } catch (error) {
    if (request === requests) showFault({ message: error.message });
  }
}

function showFault(fault) {
  say("fault", [fault?.message, fault?.help].filter(Boolean).join("\n"));
  for (const name of ["moves", "board"]) {
    const [box, marks] = [fields[name], byId(`${name}-marks`)];
    box.setAttribute("aria-invalid", fault?.field === name);
    marks.replaceChildren();
    if (fault?.field !== name || !fault.mark) continue;
    const [line, column, length] = fault.mark;
    const lines = box.value.split("\n");
    const rest = [...lines.slice(line - 1).join("\n")];
    const before = [...lines.slice(0, line - 1), rest.splice(0, column - 1).join("")].join("\n");
    const mark = document.createElement("mark");
    mark.textContent = rest.splice(0, length).join("") || " ";
    marks.append(before, mark, `${rest.join("")}\n`);
    marks.scrollTop = box.scrollTop;
  }
}

function fill(values) {
  for (const [name, value] of Object.entries(values)) fields[name].value = value;
  if (fields.board.value) byId("board-box").open = true;
  return refresh();
}

// Adding moves

const shape = (piece = chosen.piece) => setup.shapes[piece][piece === chosen.piece ? chosen.turns : 0];
const cellsOf = (rows) =>
  rows.flatMap((row, down) => [...row].flatMap((letter, right) => (letter === "." ? [] : [[right, down, letter]])));
const lastColumn = () => player.game.width - shape()[0].length;

function addButton(parent, label, act) {
  return parent.appendChild(Object.assign(document.createElement("button"), { textContent: label, onclick: act }));
}

function showPieces() {
  if (!player.game) return;
  for (const button of byId("pieces").children) {
    const rows = shape(button.value);
    const pen = Object.assign(button.firstChild, { width: 96, height: 96 }).getContext("2d");
    pen.fillStyle = player.colours.get(button.value);
    for (const [right, down] of cellsOf(rows)) {
      pen.fillRect(49 + 24 * (right - rows[0].length / 2), 49 + 24 * (down - rows.length / 2), 22, 22);
    }
    button.setAttribute("aria-pressed", button.value === chosen.piece);
  }
  byId("chosen").textContent = chosen.piece + chosen.turns;
  const columns = byId("columns");
  if (columns.children.length !== player.game.width) {
    columns.replaceChildren();
    for (let column = 0; column < player.game.width; column++) {
      const button = addButton(columns, column, () => append(column));
      button.onpointerenter = () => hover(column);
      button.onpointerleave = () => hover(null);
    }
  }
  [...columns.children].forEach((button, column) => (button.disabled = column > lastColumn()));
  hover(hovered);
}

function hover(column) {
  hovered = column;
  const cells = column === null ? [] : cellsOf(shape());
  player.ghost = cells.map(([right, down, letter]) => [Math.min(column, lastColumn()) + right, down, letter]);
  if (player.game && !player.playing) player.draw();
}

// The shown game as a plain list and board, which a fumen has to become before it can be edited.
function asList() {
  const { moves, rows } = player.game;
  return { moves: moves.map(([name]) => name), board: rows.length ? rows.join("\n") : fields.board.value };
}

function append(column) {
  const move = `${chosen.piece}${chosen.turns}${Math.min(column, lastColumn())}`;
  const typed = fields.moves.value.replace(/[\s,]+$/, "");
  if (!/[^\w\s,@]|1\d\d@/.test(typed)) return fill({ moves: typed ? `${typed},${move}` : move });
  const { moves, board } = asList();
  return fill({ moves: [...moves, move].join(), board });
}

function undo() {
  const { moves, board } = asList();
  fill({ moves: (byId("fault").hidden ? moves.slice(0, -1) : moves).join(), board });
}

function choose(piece) {
  Object.assign(chosen, { piece, turns: piece === chosen.piece ? (chosen.turns + 1) % 4 : 0 });
  showPieces();
}

function columnAt({ offsetX, target }) {
  const column = Math.floor((offsetX / target.clientWidth) * player.game.width);
  return Math.max(0, column);
}

// Sharing

const link = () => `${location.origin}/#${new URLSearchParams(Object.entries(form()).filter(([, value]) => value))}`;

function restore() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const palette = setup.palettes.includes(saved.get("palette")) ? saved.get("palette") : setup.palette;
  return fill({ moves: saved.get("moves") ?? "", board: saved.get("board") ?? "", palette });
}

const sharing = (act) => () => act().then((done) => say("shared", done), (error) => say("shared", error.message));

const copy = (text, what) =>
  navigator.clipboard.writeText(text).then(() => `Copied the ${what}.`, () => `Copy the ${what} from here: ${text}`);

async function download(format) {
  const href = URL.createObjectURL(await (await post(`api/export/${format}`)).blob());
  Object.assign(document.createElement("a"), { href, download: `game.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
  return `Saved game.${format}.`;
}

async function start() {
  setup = await (await fetch("api/setup")).json();
  fields.palette.append(...setup.palettes.map((name) => new Option(`Palette: ${name}`, name)));
  for (const piece of Object.keys(setup.shapes)) {
    const button = addButton(byId("pieces"), "", () => choose(piece));
    Object.assign(button, { value: piece, title: piece, ariaLabel: `Piece ${piece}` });
    button.append(document.createElement("canvas"));
  }
  for (const field of Object.values(fields)) field.oninput = refresh;
  for (const name of ["moves", "board"]) {
    fields[name].onscroll = () => (byId(`${name}-marks`).scrollTop = fields[name].scrollTop);
  }
  for (const button of byId("cases").querySelectorAll("button")) {
    button.onclick = () => fill({ moves: button.value, board: "" });
  }
  for (const button of byId("downloads").querySelectorAll("button")) {
    button.onclick = sharing(() => download(button.value));
  }
  byId("turn").onclick = () => choose(chosen.piece);
  byId("undo").onclick = undo;
  byId("clear").onclick = () => fill({ moves: "" });
  byId("copy-link").onclick = sharing(() => copy(link(), "link"));
  byId("copy-fumen").onclick = sharing(async () => copy(await (await post("api/export/fumen")).text(), "fumen"));
  document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
    if (key.toLowerCase() === "r" && !ctrlKey && !metaKey && !target.matches("textarea, select")) choose(chosen.piece);
  });
  window.onhashchange = restore;
  await restore();
  player.canvas.onclick = (event) => append(columnAt(event));
  player.canvas.onpointermove = (event) => hover(columnAt(event));
  player.canvas.onpointerleave = () => hover(null);
}

start();
