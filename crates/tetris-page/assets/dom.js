// Small helpers for the document. Whatever the user wrote goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Fills a paragraph, or hides it if there is nothing to say.
export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

// Marks the button of a group that has this value.
export function press(id, value) {
  for (const button of byId(id).children) button.setAttribute("aria-pressed", button.value === value);
}

export function onButtons(id, act) {
  for (const button of byId(id).querySelectorAll("button")) button.onclick = () => act(button.value);
}
