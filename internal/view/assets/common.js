// What the app and the report share: the theme and the keyboard.
// An element with data-key is clicked by that key, or focused if it is a field or has data-focus.

/** @param {string} selector @returns {HTMLElement[]} */
function shown(selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))].filter((element) => element.checkVisibility());
}

/** Moves the focus along some elements. @param {string} selector @param {number} by */
function walk(selector, by) {
  const elements = shown(selector);
  const at = elements.findIndex((element) => element === document.activeElement);
  elements[at < 0 ? 0 : at + by]?.focus();
}

/** @param {string} keys @returns {boolean} whether the keys mean something here */
function press(keys) {
  const candidates = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-key="${CSS.escape(keys)}"]`))];
  const element = candidates.find((one) => one.checkVisibility() || one.closest("aside"));
  if (element?.matches("input, [data-focus]")) {
    element.focus();
  } else if (element) {
    element.click();
  } else if (keys === "j" || keys === "k") {
    walk("a.row[href], a.stop", keys === "j" ? 1 : -1);
  } else if (keys === "]" || keys === "[") {
    walk(".note", keys === "]" ? 1 : -1);
  } else {
    return false;
  }
  return true;
}

let prefix = "";
document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches(".search input") && (event.key === "Escape" || event.key === "ArrowDown")) {
    event.preventDefault();
    target.blur();
    if (event.key === "ArrowDown") walk("a.row[href]", 1);
  }
  const typing = target.checkVisibility() && target.matches("input:not([type=radio], [type=checkbox], [type=file]), textarea, select");
  const chord = event.metaKey || (event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph");
  if (typing || chord || document.querySelector("dialog[open], #single-keys:not(:checked)")) return;
  const keys = prefix + event.key;
  prefix = keys === "g" ? "g " : "";
  if (press(keys)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("[data-set-theme]");
  if (!button) return;
  const page = document.documentElement.dataset;
  const dark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  page.theme = button.getAttribute("data-set-theme") ? (dark ? "light" : "dark") : "";
  document.dispatchEvent(new Event("theme"));
});
