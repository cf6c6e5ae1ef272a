// Copying, downloading, and the message that says how it went.
import { byId, element, say } from "./dom.js";

const MEDIA_TYPES = { svg: "image/svg+xml", png: "image/png", gif: "image/gif", html: "text/html" };
const SHOWN_MS = 4000;

let hiding;

// Says something in passing. With `stays`, it is there until the next change.
export function tell(text, { stays } = {}) {
  clearTimeout(hiding);
  say("shared", text);
  if (text && !stays) hiding = setTimeout(() => tell(""), SHOWN_MS);
}

export const tellError = (error) => tell(error.message);

export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    tell(`Copied the ${what}.`);
  } catch {
    // A page has no clipboard over plain HTTP, or when it is not allowed one.
    tell(`Copy the ${what} from here: `, { stays: true });
    const shown = byId("shared").appendChild(element("span", {}, text));
    getSelection().selectAllChildren(shown);
  }
}

export function save(bytes, format) {
  const href = URL.createObjectURL(new Blob([bytes], { type: MEDIA_TYPES[format] }));
  element("a", { href, download: `game.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
  tell(`Saved game.${format}.`);
}
