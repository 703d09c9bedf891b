// Text always goes in as text nodes, never as HTML.
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("--")) made.style.setProperty(name, value);
    else if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const figure = (name, ...value) => element("div", {}, element("dt", {}, name), element("dd", {}, ...value));

export const byId = (id) => document.getElementById(id);
export const pageData = () => JSON.parse(byId("page-data").textContent);

// With no text, the page's #error is hidden.
export function showError(text) {
  byId("error").textContent = text ?? "";
  byId("error").hidden = !text;
}

export let usingPointer = false;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => { usingPointer = type === "pointerdown"; });

export function isShortcut(event) {
  const typing = event.target.matches("select, textarea, input:not([type=checkbox], [type=range], [type=number])");
  return !(typing || event.ctrlKey || event.metaKey || event.altKey);
}
