// The replay view: the text, the player that shows it, and its downloads.
import { byId, element, onButtons, say } from "./dom.js";
import { change, form, go, link, look, note } from "./form.js";
import { Lane, editorRequest } from "./lane.js";
import { Placing, gameRequest } from "./placing.js";
import { copy, download, save, tell } from "./share.js";
import { TextBox, faultText } from "./textbox.js";

// Shows a game of the present study after so many moves.
export function openInReplay(moves, board, at) {
  const { rules, steering, moves: before } = form();
  const movement = ["jstris", "tetrio"].find((name) => name === (rules || steering)) ?? "";
  go({ view: "replay", moves, board, movement, game: "" }, { at });
  scrollTo(0, 0);
  document.querySelector(".player-play").focus({ preventScroll: true });
  if (before.trim() && before !== moves) tell("This replaces the game that was in Replay. Back or Undo brings that back.");
}

export class ReplayView {
  static INPUTS = ["moves", "board", "movement", "palette", "game"];

  player = new TetrisPlayer(byId("player"));
  boxes = { moves: new TextBox("moves"), board: new TextBox("board") };
  replaying = new Lane();

  constructor(setup) {
    this.placing = new Placing(this.player, setup, () => this.shown);
    onButtons("cases", (moves) => {
      change({ moves, board: "", game: "" });
      byId("playing").scrollIntoView({ block: "nearest" });
    });
    onButtons("downloads", (format) => this.export(format, (bytes) => save(bytes, "game", format)));
    byId("copy-fumen").onclick = () => this.export("fumen", (bytes) => copy(new TextDecoder().decode(bytes).trimEnd(), "fumen"));
    byId("copy-link").onclick = () => copy(link(), "link");
    byId("clear").onclick = () => change({ moves: "" });
    byId("retry").onclick = () => this.update(new Set(["moves"]), { isRestored: true });
    byId("games").onchange = ({ target }) => look({ game: target.value });
    this.player.onStep = () => {
      this.noteStep();
      this.placing.findDrops();
    };
    byId("as-pages").onchange = () => this.load();
    new ResizeObserver(() => this.boxes.moves.wrapBetweenMoves()).observe(byId("typing"));
  }

  paste(moves) {
    change({ moves, game: "" });
  }

  // `about.at` is the step to show, and a link or the history brings its own. Without either, that
  // is the end of a game, or a fumen's first page.
  update(changed, about) {
    if (![...ReplayView.INPUTS, "step"].some((name) => changed.has(name)) && about.at === undefined) return;
    const [, asPages, step] = (about.isRestored && form().step.match(/^(p?)(\d+)$/)) || [];
    const isSameGame = changed.size === 1 && changed.has("palette") && this.reply;
    this.boxes.moves.wrapBetweenMoves();
    if (changed.has("board") && form().board) byId("board-box").open = true;
    this.shown = this.replaying.run(
      async (lane) => {
        this.reply = await lane.edit("replay", gameRequest());
        if (!isSameGame) this.offerPages();
        if (step && this.reply.fumen?.isGame) byId("as-pages").checked = Boolean(asPages);
        this.offerGames();
        this.load(isSameGame ? this.player.reel.at : about.at ?? (step && Number(step)));
        this.report(this.reply, { scrolls: !about.isKeystroke });
      },
      (error) => this.report({ fault: error, notes: [] }, { isStale: true }),
    );
  }

  // The end of a list is where a link opens anyway.
  noteStep() {
    const { at, last, pages } = this.player.reel;
    note({ step: at === last && !this.reply.fumen ? "" : `${pages ? "p" : ""}${at}` });
  }

  offerGames() {
    const { games, number } = this.reply;
    const option = (_, index) => new Option(`Game ${index + 1} of ${games}`, index + 1, false, index + 1 === number);
    byId("games").replaceChildren(...Array.from({ length: games }, option));
    byId("games").hidden = games < 2;
  }

  // A fumen opens as a game only if that shows every page.
  offerPages() {
    const { game, fumen } = this.reply;
    byId("fumen-tools").hidden = !fumen;
    byId("as-pages-box").hidden = !fumen?.isGame;
    byId("as-pages").checked = Boolean(fumen) && !(fumen.isGame && fumen.pages.length === game.moves.length);
  }

  load(step) {
    const { game, fumen } = this.reply;
    if (byId("as-pages").checked) this.player.loadPages(game, fumen.pages, step);
    else this.player.load(game, step);
    this.placing.showPieces();
  }

  // What is stale shows an older text than the one in the box, so its count is hidden.
  report({ fault, notes }, { scrolls, isStale = false }) {
    byId("player").classList.toggle("stale", isStale || fault?.field === "board");
    say("fault", faultText(fault));
    say("board-fault", fault?.field === "board" ? faultText(fault) : "");
    byId("retry").hidden = !isStale;
    say("notes", notes.join("\n"));
    for (const [name, box] of Object.entries(this.boxes)) box.mark(fault?.field === name ? fault : null, { scrolls });
  }

  export(format, deliver) {
    download(editorRequest("export", { ...gameRequest(), format, step: this.player.reel?.step }), deliver);
  }
}
