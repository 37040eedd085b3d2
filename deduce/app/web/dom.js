// Elements, and the parts of the page that every screen has.

/** @typedef {Node | string | false | undefined | null} Child */

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  erase: "M9 5h12v14H9l-7-7zm3 4 6 6m0-6-6 6",
  close: "m6 6 12 12m0-12L6 18",
  left: "m15 5-7 7 7 7",
  right: "m9 5 7 7-7 7",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  menu: "M4 7h16M4 12h16M4 17h16",
};

/**
 * An element. Strings among its children are always text. `markup` is for what Python has drawn.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, unknown>} attributes functions are listeners, as under `onclick`
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (it) => value(it));
    else if (name === "markup") element.innerHTML = `${value ?? ""}`;
    else if (value !== undefined && (value !== false || name.startsWith("aria-"))) {
      element.setAttribute(name, `${value}`);
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
export function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, attributes) {
  return h("button", { type: "button", onclick: () => onclick(), ...attributes }, label);
}

/**
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function iconButton(name, label, onclick, attributes) {
  const markup = `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  const named = { "aria-label": label, title: label, class: "square", markup };
  return button("", onclick, { ...named, ...attributes });
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export function labelled(text, control) {
  const isTicked = control.matches("[type=checkbox]");
  return h("label", { class: isTicked ? "tick" : "field" }, h("span", {}, text), control);
}

/**
 * Replace an element's children, and keep the keyboard's place among them.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const nameOf = (/** @type {Element} */ it) => it.getAttribute("aria-label") ?? it.textContent;
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...present(children));
  if (!focused || focused === parent) return;
  const controls = all(parent, "button, a, input, select, summary");
  const heir = focused.matches(".primary")
    ? undefined
    : controls.find((it) => nameOf(it) === nameOf(focused));
  (heir ?? all(parent, ".primary")[0] ?? controls[0])?.focus();
}

/**
 * @param {string} title
 * @param {string} kind the class of the screen
 * @param {Child[]} children
 * @param {Child[]} [links] for the top bar
 */
export function showScreen(title, kind, children, links = []) {
  document.title = title ? `${title} · deduce` : "deduce: logic puzzles, explained";
  document.body.className = kind;
  one(document, ".top h1").textContent = title;
  one(document, ".top h1").hidden = !title;
  one(document, ".top nav").replaceChildren(...present(links));
  one(document, "main").replaceChildren(...present(children));
  scrollTo(0, 0);
}

/** @param {string} text for a screen reader */
export function announce(text) {
  one(document, ".announcer").textContent = text;
}

/** @param {string} text none takes the last one away */
export function complain(text = "") {
  one(document, ".problem").hidden = !text;
  one(document, ".problem span").textContent = text;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = iconButton("close", "Close", () => dialog.close());
  const dialog = h(
    "dialog",
    { "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    h("div", { class: "head" }, h("h2", {}, title), close),
    ...children,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} nameOf
 */
export function grouped(items, nameOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) groups.set(nameOf(item), [...(groups.get(nameOf(item)) ?? []), item]);
  return [...groups];
}
