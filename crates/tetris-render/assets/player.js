"use strict";

// Draws a game that the engine has played. Every move comes with its cells and its cleared rows.
class TetrisPlayer {
  static FOLLOWED_ROWS = 24;
  static CHOSEN_ROWS = 256;
  static MOVE_MS = 420;

  constructor(root) {
    const button = (name, label, path) =>
      `<button class="player-${name}" aria-label="${label}" title="${label}">` +
      `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${path}"/></svg></button>`;
    root.classList.add("player");
    root.innerHTML = `
      <div class="player-score" aria-live="polite">
        <span><b class="player-lines">0</b> <span class="player-unit">lines</span></span>
        <span>height <b class="player-height">0</b></span>
      </div>
      <div class="player-well"><canvas role="img"></canvas></div>
      <input type="range" min="0" max="0" value="0" aria-label="Move">
      <div class="player-buttons">
        ${button("first", "Start (Home)", "M2 2h2v12H2zM14 2v12L5 8z")}
        ${button("back", "Step back (Left)", "M11 1.5 12.5 3l-5 5 5 5-1.5 1.5L4.5 8z")}
        <button class="player-play" title="Play or pause (Space)">Play</button>
        ${button("next", "Step (Right)", "M5 1.5 3.5 3l5 5-5 5L5 14.5 11.5 8z")}
        ${button("last", "End (End)", "M12 2h2v12h-2zM2 2v12l9-6z")}
      </div>
      <p class="player-status"></p>
      <p class="player-comment"></p>`;
    this.part = (name) => root.querySelector(`.player-${name}`);
    this.canvas = root.querySelector("canvas");
    this.slider = root.querySelector("input");
    this.ghost = [];

    const actions = [
      ["first", "Home", () => this.goTo(0)],
      ["back", "ArrowLeft", () => this.goTo(this.at - 1)],
      ["play", " ", () => this.toggle()],
      ["next", "ArrowRight", () => this.goTo(this.at + 1)],
      ["last", "End", () => this.goTo(Infinity)],
    ];
    for (const [name, , act] of actions) this.part(name).onclick = act;
    this.slider.oninput = () => this.goTo(Number(this.slider.value));
    document.addEventListener("keydown", (event) => {
      const action = actions.find(([, key]) => key === event.key);
      const typing = event.target.matches("textarea, select, input:not([type=range])");
      const pressing = event.key === " " && event.target.matches("button, summary");
      if (!action || !this.game || typing || pressing || event.altKey || event.metaKey) return;
      event.preventDefault();
      action[2]();
    });
  }

  // Shows a game at its end.
  load(game) {
    this.game = game;
    this.colours = new Map(game.colours);
    this.slider.max = game.moves.length;
    this.rewind();
    this.goTo(Infinity);
  }

  rewind() {
    this.rows = this.game.rows.map((row) => [...row]).reverse();
    this.lines = this.game.linesBefore;
    this.at = 0;
    this.floor = 0;
  }

  advance() {
    const [name, cells, cleared] = this.game.moves[this.at++];
    for (const [column, row] of cells) {
      while (this.rows.length <= row) this.rows.push(Array(this.game.width).fill("."));
      this.rows[row][column] = name[0];
    }
    for (const row of [...cleared].reverse()) this.rows.splice(row, 1);
    while (this.rows.at(-1)?.every((cell) => cell === ".")) this.rows.pop();
    this.lines += cleared.length;
  }

  goTo(move) {
    this.playing = null;
    const wanted = Math.max(0, Math.min(move, this.game.moves.length));
    if (wanted < this.at) this.rewind();
    while (this.at < wanted) this.advance();
    this.describe();
    this.draw();
  }

  toggle() {
    if (this.playing) return this.goTo(this.at);
    if (this.at === this.game.moves.length) this.rewind();
    const playing = (this.playing = { since: performance.now() });
    const frame = (now) => {
      if (this.playing !== playing) return;
      if (now - playing.since >= TetrisPlayer.MOVE_MS) {
        playing.since = now;
        this.advance();
        this.describe();
      }
      if (this.at === this.game.moves.length) return this.goTo(this.at);
      this.draw(Math.max(0, now - playing.since) / TetrisPlayer.MOVE_MS);
      requestAnimationFrame(frame);
    };
    this.describe();
    requestAnimationFrame(frame);
  }

  describe() {
    const { moves, movesBefore, comments } = this.game;
    const [name, , cleared] = moves[this.at - 1] ?? [];
    const clears = cleared?.length ? `, clears ${cleared.join(", ")}` : "";
    const count = `Move ${movesBefore + this.at} of ${movesBefore + moves.length}`;
    const shown = this.at === moves.length ? this.at : Math.max(0, this.at - 1);
    this.part("status").textContent = name ? `${count}: ${name}${clears}` : count;
    this.part("comment").textContent = comments.findLast(([at]) => at <= shown)?.[1] ?? "";
    this.part("lines").textContent = this.lines;
    this.part("unit").textContent = this.lines === 1 ? "line" : "lines";
    this.part("height").textContent = this.rows.length;
    this.part("play").textContent = this.playing ? "Pause" : "Play";
    this.part("play").disabled = moves.length === 0;
    this.slider.value = this.at;
    this.canvas.setAttribute("aria-label", `A board of height ${this.rows.length}`);
  }

  // The lowest row in view and the number of rows, which keep `row` in sight.
  view(row) {
    const { view, peak } = this.game;
    const needed = Math.max(12, peak + 4);
    if (view) {
      const count = Math.min(Math.min(view[1], needed) - view[0], TetrisPlayer.CHOSEN_ROWS);
      return [view[0], Math.max(1, count)];
    }
    const count = Math.min(needed, TetrisPlayer.FOLLOWED_ROWS);
    if (row < this.floor || row + 4 > this.floor + count) this.floor = Math.max(0, row - (count >> 1));
    return [this.floor, count];
  }

  // `progress` runs from 0 to 1 while the next move falls and its rows flash.
  draw(progress) {
    const { width, moves } = this.game;
    const falling = progress === undefined ? null : moves[this.at];
    const focus = falling ?? moves[this.at - 1];
    const [floor, count] = this.view(focus ? focus[1][0][1] : this.rows.length - 1);
    const size = Math.max(4, Math.floor(Math.min(72, 4096 / Math.max(width, count))));
    Object.assign(this.canvas, { width: width * size, height: (count + 0.6) * size });
    const pen = this.canvas.getContext("2d");
    const cell = (column, row, colour, alpha = 1) => {
      if (row < floor) return;
      Object.assign(pen, { fillStyle: colour, globalAlpha: alpha });
      pen.beginPath();
      const top = floor + count - 1 - row;
      pen.roundRect((column + 0.04) * size, (top + 0.04) * size, 0.92 * size, 0.92 * size, size / 8);
      pen.fill();
    };
    for (let row = floor; row < floor + count; row++) {
      for (let column = 0; column < width; column++) {
        cell(column, row, this.colours.get(this.rows[row]?.[column]) ?? "#1f2430");
      }
    }
    if (falling) {
      const [name, cells, cleared] = falling;
      const lift = Math.max(0, 1 - progress / 0.6) * Math.max(0, floor + count - cells[0][1]);
      for (const [column, row] of cells) cell(column, row + lift, this.colours.get(name[0]));
      for (const row of progress > 0.65 ? cleared : []) {
        for (let column = 0; column < width; column++) cell(column, row, "#fff", 0.85);
      }
    } else {
      for (const [column, down, letter] of this.ghost) {
        cell(column, floor + count - 1 - down, this.colours.get(letter), 0.6);
      }
    }
    Object.assign(pen, { fillStyle: "#99a1b3", globalAlpha: 1, textAlign: "center" });
    pen.font = `${size * 0.36}px system-ui, sans-serif`;
    for (let column = 0; column < width; column++) {
      pen.fillText(column, (column + 0.5) * size, (count + 0.48) * size);
    }
    if (floor > 0) pen.fillText(`from row ${floor}`, (width * size) / 2, size * 0.6);
  }
}
