// A text box that can mark a mistake, and that wraps between moves.
import { byId, element } from "./dom.js";

export class TextBox {
  constructor(id) {
    this.box = byId(id);
    this.marks = byId(`${id}-marks`);
    this.box.addEventListener("scroll", () => this.follow());
  }

  follow() {
    this.marks.scrollTo(this.box.scrollLeft, this.box.scrollTop);
  }

  // Marks `fault`, or with none removes the mark. Scrolling to it would disturb someone who is typing.
  mark(fault, { scrolls } = {}) {
    this.box.setAttribute("aria-invalid", Boolean(fault));
    this.marks.replaceChildren();
    if (fault) this.box.closest("details")?.setAttribute("open", "");
    if (!fault?.mark) return;
    const [line, column, length] = fault.mark;
    const lines = this.box.value.split("\n");
    const rest = [...lines.slice(line - 1).join("\n")];
    const before = [...lines.slice(0, line - 1), rest.splice(0, column - 1).join("")].join("\n");
    const mark = element("mark", {}, rest.splice(0, length).join("") || " ");
    // The spare lines let the marks scroll as far as the box does.
    this.marks.append(before, mark, `${rest.join("")}\n\n`);
    if (scrolls) {
      this.box.scrollTo(mark.offsetLeft - this.box.clientWidth / 2, mark.offsetTop - this.box.clientHeight / 3);
    }
    this.follow();
  }

  // Grows or shrinks the box, so that no line that counts is out of sight.
  fitLines() {
    const { box } = this;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }

  // A browser does not break a line after a comma, but wherever it is full. So the lines get a
  // length at which that falls between moves, and if there is none they scroll instead.
  wrapBetweenMoves() {
    const { box } = this;
    if (box.clientWidth === 0) return;
    const style = getComputedStyle(box);
    const pen = Object.assign(element("canvas").getContext("2d"), { font: `${style.fontSize} ${style.fontFamily}` });
    const character = pen.measureText("0".repeat(100)).width / 100;
    const room = box.clientWidth - 2 * parseFloat(style.paddingLeft);
    const longest = Math.floor(room / character - 0.5);
    const lengths = Array.from({ length: 12 }, (_, fewer) => longest - fewer).filter((length) => length >= 8);
    const lists = box.value.split(/\s+/).filter((word) => /[,;]/.test(word));
    const length = lengths.find((length) => !lists.some((list) => cutsMove(list, length)));
    box.wrap = length ? "soft" : "off";
    box.parentElement.style.setProperty("--spare", `${length ? room - (length + 0.5) * character : 0}px`);
  }
}

function cutsMove(list, lineLength) {
  for (let cut = lineLength; cut < list.length; cut += lineLength) {
    if (/^[\w@]{2}$/.test(list.slice(cut - 1, cut + 1))) return true;
  }
  return false;
}

export const faultText = (fault) => [fault?.message, fault?.help].filter(Boolean).join("\n");
