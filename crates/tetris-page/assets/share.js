// Copying, downloading, and the message that says how it went.
import { callForFile } from "./call.js";
import { byId, element, say } from "./dom.js";
import { Lane } from "./lane.js";

const MEDIA_TYPES = { svg: "image/svg+xml", png: "image/png", gif: "image/gif", html: "text/html", csv: "text/csv", text: "text/plain" };
const SHOWN_MS = 4000;

let hiding;
const downloading = new Lane();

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

// Asks for a file, with a way to stop that, and hands its bytes to `deliver`.
export function download(request, deliver) {
  const stop = () => {
    downloading.stop();
    tell("Stopped.");
  };
  tell("Drawing… ", { stays: true });
  byId("shared").append(element("button", { onclick: stop }, "Stop"));
  downloading.run(async ({ signal }) => deliver(await callForFile(request, { signal })), tellError);
}

export const stopDownload = () => downloading.stop();

export function save(bytes, name, format) {
  const href = URL.createObjectURL(new Blob([bytes], { type: MEDIA_TYPES[format] }));
  const file = `${name}.${format === "text" ? "txt" : format}`;
  element("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
  tell(`Saved ${file}.`);
}
