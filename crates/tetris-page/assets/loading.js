// @ts-check
// Keeps what the visitor does while the engine loads, to be done once it is there.

/** @type {(() => void)[]} */
const waiting = [];

/** @param {Event} event */
function keep({ type, target }) {
  const button = target instanceof Element && target.closest("button");
  if (type === "click" && button) waiting.push(() => button.click());
  if (type === "input" && target instanceof HTMLSelectElement) {
    const { value } = target;
    waiting.push(() => {
      target.value = value;
      for (const name of ["input", "change"]) target.dispatchEvent(new Event(name));
    });
  }
}

const TYPES = ["click", "input"];
for (const type of TYPES) document.addEventListener(type, keep, true);

export function finishLoading() {
  for (const type of TYPES) document.removeEventListener(type, keep, true);
  document.getElementById("loading")?.remove();
  for (const act of waiting.splice(0)) act();
}
