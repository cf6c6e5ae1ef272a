"use strict";

// A game that the engine has played, at one of its steps. Each move has its cells and cleared rows.
class GameReel {
  constructor(game) {
    this.game = game;
    this.last = game.moves.length;
    this.peak = game.peak;
    this.rewind();
  }

  rewind() {
    this.rows = this.game.rows.map((row) => [...row]).reverse();
    this.lines = this.game.linesBefore;
    this.at = 0;
    this.outlined = this.faded = null;
  }

  seek(step) {
    if (step < this.at) this.rewind();
    while (this.at < step) this.advance();
  }

  advance() {
    const [name, cells, cleared] = this.game.moves[this.at++];
    for (const [column, row] of cells) {
      while (this.rows.length <= row) this.rows.push(Array(this.game.width).fill("."));
      this.rows[row][column] = name[0];
    }
    // An empty board would show nothing, so it keeps a trace of its last rows.
    this.faded = cleared.length === this.rows.length ? [...this.rows] : null;
    const sunk = ([column, row]) => [column, row - cleared.filter((gone) => gone < row).length];
    this.outlined = this.faded ? cells : cells.filter(([, row]) => !cleared.includes(row)).map(sunk);
    for (const row of [...cleared].reverse()) this.rows.splice(row, 1);
    while (this.rows.at(-1)?.every((cell) => cell === ".")) this.rows.pop();
    this.lines += cleared.length;
  }

  get step() {
    return { move: this.at };
  }

  get nextMove() {
    return this.game.moves[this.at];
  }

  // The row where something has just happened.
  get busyRow() {
    const [, cells] = this.game.moves[this.at - 1] ?? [];
    return cells ? cells[0][1] : this.rows.length - 1;
  }

  get status() {
    const { moves, movesBefore } = this.game;
    const count = `Move ${movesBefore + this.at} of ${movesBefore + moves.length}`;
    if (this.at === 0) return count;
    const [name, , cleared] = moves[this.at - 1];
    const rows = `${cleared.length === 1 ? "row" : "rows"} ${cleared.join(", ")}`;
    return cleared.length ? `${count}: ${name}, clears ${rows}` : `${count}: ${name}`;
  }

  get comment() {
    const shown = this.at === this.last ? this.at : Math.max(0, this.at - 1);
    return this.game.comments.findLast(([movesBefore]) => movesBefore <= shown)?.[1] ?? "";
  }
}

// The pages of a fumen, each as an editor shows it: with its piece, and its full rows still there.
class PageReel {
  constructor(pages) {
    this.pages = pages;
    this.last = pages.length - 1;
    this.peak = pages.reduce((peak, page) => Math.max(peak, page.rows.length), 0);
    this.busyRow = 0;
    this.seek(0);
  }

  seek(step) {
    this.at = step;
    this.rows = [...this.pages[step].rows].reverse();
    this.outlined = this.pages[step].piece;
  }

  get step() {
    return { page: this.at };
  }

  get status() {
    return `Page ${this.pages[this.at].number} of ${this.pages[this.last].number}`;
  }

  // A page has a comment only where it changes.
  get comment() {
    return this.pages.findLast((page, index) => index <= this.at && "comment" in page)?.comment ?? "";
  }
}

// Draws cells on a canvas, with `count` rows in view from row `floor` up.
class CellPen {
  constructor(canvas, { width, floor, count, size, footer }) {
    canvas.width = width * size;
    canvas.height = (count + footer) * size;
    Object.assign(this, { pen: canvas.getContext("2d"), width, floor, count, size });
  }

  trace(column, row, margin) {
    const { pen, size } = this;
    const top = this.floor + this.count - 1 - row;
    const side = (1 - 2 * margin) * size;
    pen.beginPath();
    pen.roundRect((column + margin) * size, (top + margin) * size, side, side, size / 8);
  }

  fill(column, row, colour, alpha = 1) {
    if (row < this.floor) return;
    Object.assign(this.pen, { fillStyle: colour, globalAlpha: alpha });
    this.trace(column, row, 0.04);
    this.pen.fill();
  }

  outline(column, row, colour) {
    if (row < this.floor) return;
    Object.assign(this.pen, { strokeStyle: colour, globalAlpha: 1, lineWidth: this.size / 12 });
    this.trace(column, row, 0.08);
    this.pen.stroke();
  }

  // A piece that is about to be dropped.
  ghost(cells, colour) {
    for (const [column, row] of cells) {
      this.fill(column, row, colour, 0.25);
      this.outline(column, row, colour);
    }
  }

  // `rows` run from the floor of the board.
  board(rows, colours) {
    for (let row = this.floor; row < this.floor + this.count; row++) {
      for (let column = 0; column < this.width; column++) {
        this.fill(column, row, colours.get(rows[row]?.[column]) ?? "#1f2430");
      }
    }
  }

  labels() {
    const { pen, size, width, floor, count } = this;
    Object.assign(pen, { fillStyle: "#99a1b3", globalAlpha: 1, textAlign: "center" });
    pen.font = `${size * 0.42}px system-ui, sans-serif`;
    for (let column = 0; column < width; column++) {
      pen.fillText(column, (column + 0.5) * size, (count + 0.48) * size);
    }
    if (floor > 0) pen.fillText(`from row ${floor}`, (width * size) / 2, size * 0.6);
  }
}

// Shows a reel, with its controls. It knows no rules.
class TetrisPlayer {
  // A field of 40 rows, and room for a piece above it. Taller stacks scroll with the play.
  static FOLLOWED_ROWS = 44;
  static CHOSEN_ROWS = 256;
  static MOVE_MS = 420;

  // The move that is about to be dropped: its name and its cells.
  ghost = null;
  // Called when another step is shown.
  onStep = () => {};

  constructor(root) {
    const button = (name, label, path) =>
      `<button class="player-${name}" aria-label="${label}" title="${label}">` +
      `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg></button>`;
    root.classList.add("player");
    root.innerHTML = `
      <div class="player-score" aria-live="polite">
        <span class="player-count"><b class="player-lines">0</b> <span class="player-unit">lines</span></span>
        <span class="player-status"></span>
        <span>height <b class="player-height">0</b></span>
      </div>
      <div class="player-well"><canvas role="img"></canvas></div>
      <p class="player-comment"></p>
      <div class="player-buttons">
        ${button("first", "Start (Home)", "M2 2h2v12H2zM14 2v12L5 8z")}
        ${button("back", "Step back (Left)", "M11 1.5 12.5 3l-5 5 5 5-1.5 1.5L4.5 8z")}
        <button class="player-play" title="Play or pause (Space)">Play</button>
        ${button("next", "Step (Right)", "M5 1.5 3.5 3l5 5-5 5L5 14.5 11.5 8z")}
        ${button("last", "End (End)", "M12 2h2v12h-2zM2 2v12l9-6z")}
        <input type="range" min="0" max="0" value="0" aria-label="Step">
      </div>`;
    this.part = (name) => root.querySelector(`.player-${name}`);
    this.canvas = root.querySelector("canvas");
    this.slider = root.querySelector("input");
    this.listen(root);
  }

  listen(root) {
    const actions = [
      { name: "first", key: "Home", act: () => this.goTo(0) },
      { name: "back", key: "ArrowLeft", act: () => this.goTo(this.reel.at - 1) },
      { name: "play", key: " ", act: () => this.toggle() },
      { name: "next", key: "ArrowRight", act: () => this.goTo(this.reel.at + 1) },
      { name: "last", key: "End", act: () => this.goTo(Infinity) },
    ];
    for (const { name, act } of actions) this.part(name).onclick = () => this.reel && act();
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    document.addEventListener("keydown", (event) => {
      const action = actions.find(({ key }) => key === event.key);
      const isTyping = event.target.matches("textarea, select, input:not([type=range])");
      const isPressing = event.key === " " && event.target.matches("button, summary");
      const isTaken = event.defaultPrevented || event.altKey || event.metaKey || isTyping || isPressing;
      if (!action || !this.reel || isTaken || root.closest("[hidden]")) return;
      event.preventDefault();
      action.act();
    });
    // A button that kept the focus after a click would take the next Space, which should play.
    document.addEventListener("click", (event) => {
      const isByPointer = event.detail > 0;
      if (isByPointer && !root.closest("[hidden]")) event.target.closest("button, summary")?.blur();
    });
  }

  // Shows a game after so many moves.
  load(game, step = Infinity) {
    this.show(game, new GameReel(game), step);
  }

  // Shows pages, with the width and colours of `game`.
  loadPages(game, pages, step = 0) {
    this.show(game, new PageReel(pages), step);
  }

  show(game, reel, step) {
    Object.assign(this, { game, reel, floor: 0, colours: new Map(game.colours) });
    this.slider.max = reel.last;
    this.goTo(step);
  }

  goTo(step) {
    this.playing = null;
    this.reel.seek(Math.max(0, Math.min(step, this.reel.last)));
    this.describe();
    this.onStep();
    this.draw();
  }

  toggle() {
    const { reel } = this;
    if (this.playing) return this.goTo(reel.at);
    if (reel.at === reel.last) reel.seek(0);
    const playing = { since: performance.now() };
    const frame = (now) => {
      if (this.playing !== playing) return;
      if (now - playing.since >= TetrisPlayer.MOVE_MS) {
        playing.since = now;
        reel.seek(reel.at + 1);
        this.describe();
        this.onStep();
      }
      if (reel.at === reel.last) return this.goTo(reel.at);
      this.draw(Math.max(0, now - playing.since) / TetrisPlayer.MOVE_MS);
      requestAnimationFrame(frame);
    };
    this.playing = playing;
    this.describe();
    this.onStep();
    requestAnimationFrame(frame);
  }

  describe() {
    const { status, comment, lines, rows, at, last } = this.reel;
    this.part("status").textContent = status;
    this.part("comment").textContent = comment;
    this.part("count").hidden = lines === undefined;
    this.part("lines").textContent = lines ?? "";
    this.part("unit").textContent = lines === 1 ? "line" : "lines";
    this.part("height").textContent = rows.length;
    this.part("play").textContent = this.playing ? "Pause" : "Play";
    this.part("play").disabled = last === 0;
    this.slider.value = at;
  }

  // The rows in view, which keep `row` in sight.
  view(row) {
    const needed = Math.max(10, this.reel.peak + 4);
    if (this.game.view) {
      const [floor, end] = this.game.view;
      const count = Math.min(Math.min(end, needed) - floor, TetrisPlayer.CHOSEN_ROWS);
      return { floor, count: Math.max(1, count) };
    }
    const count = Math.min(needed, TetrisPlayer.FOLLOWED_ROWS);
    const isOutOfSight = row < this.floor || row + 4 > this.floor + count;
    if (isOutOfSight) this.floor = Math.max(0, Math.min(row - (count >> 1), needed - count));
    return { floor: this.floor, count };
  }

  // `progress` runs from 0 to 1 while the next move falls and its rows flash.
  draw(progress) {
    const { reel, colours } = this;
    const { width } = this.game;
    const falling = progress === undefined ? null : reel.nextMove;
    const { floor, count } = this.view(falling ? falling[1][0][1] : reel.busyRow);
    const size = Math.max(4, Math.floor(Math.min(72, 4096 / Math.max(width, count))));
    const pen = new CellPen(this.canvas, { width, floor, count, size, footer: 0.6 });
    pen.board(reel.rows, colours);
    for (const [row, cells] of (falling ? [] : reel.faded ?? []).entries()) {
      for (const [column, symbol] of cells.entries()) pen.fill(column, row, colours.get(symbol), 0.45);
    }
    for (const [column, row] of falling ? [] : reel.outlined ?? []) pen.outline(column, row, "#fff");
    if (falling) this.drawFalling(pen, falling, progress);
    else if (this.ghost && !this.playing) pen.ghost(this.ghost[1], colours.get(this.ghost[0][0]));
    pen.labels();
    const inView = reel.rows.slice(floor, floor + count).map((row) => [...row].join(""));
    this.canvas.setAttribute("aria-label", `Board, from the top: ${inView.reverse().join("/") || "empty"}`);
  }

  drawFalling(pen, [name, cells, cleared], progress) {
    const distance = Math.max(0, pen.floor + pen.count - cells[0][1]);
    const lift = Math.max(0, 1 - progress / 0.6) * distance;
    for (const [column, row] of cells) pen.fill(column, row + lift, this.colours.get(name[0]));
    for (const row of progress > 0.65 ? cleared : []) {
      for (let column = 0; column < pen.width; column++) pen.fill(column, row, "#fff", 0.85);
    }
  }
}
