// The replay view: the text, the player that shows it, and its downloads.
import { callForFile } from "./call.js";
import { byId, element, onButtons, say } from "./dom.js";
import { change, form, link } from "./form.js";
import { Lane, editorRequest } from "./lane.js";
import { Placing, gameRequest } from "./placing.js";
import { copy, save, tell, tellError } from "./share.js";
import { TextBox, faultText } from "./textbox.js";

export class ReplayView {
  static INPUTS = ["moves", "board", "movement", "palette"];

  player = new TetrisPlayer(byId("player"));
  boxes = { moves: new TextBox("moves"), board: new TextBox("board") };
  replaying = new Lane();
  exporting = new Lane();

  constructor(setup) {
    this.placing = new Placing(this.player, setup, () => this.shown);
    onButtons("cases", (moves) => change({ moves, board: "" }));
    onButtons("downloads", (format) => this.export(format, (bytes) => save(bytes, format)));
    byId("copy-fumen").onclick = () => this.export("fumen", (bytes) => copy(new TextDecoder().decode(bytes).trimEnd(), "fumen"));
    byId("copy-link").onclick = () => copy(link(), "link");
    byId("clear").onclick = () => change({ moves: "" });
    byId("as-pages").onchange = () => this.load();
    new ResizeObserver(() => this.boxes.moves.wrapBetweenMoves()).observe(byId("typing"));
  }

  // `about.at` is the step to show. Without it that is the end of a game, or a fumen's first page.
  update(changed, about) {
    if (!ReplayView.INPUTS.some((name) => changed.has(name)) && about.at === undefined) return;
    const isSameGame = changed.size === 1 && changed.has("palette") && this.reply;
    this.exporting.stop();
    this.boxes.moves.wrapBetweenMoves();
    if (changed.has("board") && form().board) byId("board-box").open = true;
    this.shown = this.replaying.run(
      async (lane) => {
        this.reply = await lane.edit("replay", gameRequest());
        if (!isSameGame) this.offerPages();
        this.load(isSameGame ? this.player.reel.at : about.at);
        this.report(this.reply, { scrolls: !about.isKeystroke });
      },
      (error) => this.report({ fault: error, notes: [] }, { isStale: true }),
    );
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
    say("notes", notes.join("\n"));
    for (const [name, box] of Object.entries(this.boxes)) box.mark(fault?.field === name ? fault : null, { scrolls });
  }

  export(format, deliver) {
    const stop = () => {
      this.exporting.stop();
      tell("Stopped.");
    };
    tell("Drawing… ", { stays: true });
    byId("shared").append(element("button", { onclick: stop }, "Stop"));
    const request = editorRequest("export", { ...gameRequest(), format });
    this.exporting.run(async ({ signal }) => deliver(await callForFile(request, { signal })), tellError);
  }
}
