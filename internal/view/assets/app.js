// The app's pages work as links and forms. This adds dialogs, the command palette, and parts that change in place.

/** @param {string} id */
const byID = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Parses markup that the app's own server rendered. @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Cookies outlive the port, which changes at each start. @param {string} name @param {string} value */
function remember(name, value) {
  document.cookie = `sluice_${name}=${value}; path=/; max-age=31536000; samesite=strict`;
}

/** @param {string} text */
function toast(text) {
  const note = Object.assign(document.createElement("div"), { className: "toast" });
  note.append(Object.assign(document.createElement("p"), { textContent: text }));
  byID("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 6000);
}

/** @param {unknown} error */
function report(error) {
  if (!(error instanceof DOMException && error.name === "AbortError")) toast(document.body.dataset.offline ?? "");
}

/** @param {string} address @param {AbortSignal} [signal] */
async function load(address, signal) {
  return parse(await (await fetch(address, { signal })).text());
}

/** Puts new parts in place of those with the same ids, and keeps the focus on the same link. @param {Iterable<Element>} parts */
function swap(parts) {
  const link = document.activeElement?.getAttribute("href");
  for (const part of [...parts]) document.getElementById(part.id)?.replaceWith(part);
  if (link && document.activeElement === document.body) {
    /** @type {HTMLElement | null} */ (document.querySelector(`a[href="${CSS.escape(link)}"]`))?.focus({ preventScroll: true });
  }
}

// Parts that are slow to make

/** @param {AbortSignal} [signal] */
function loadSlowParts(signal) {
  for (const part of document.querySelectorAll("[data-load]")) {
    load(part.getAttribute("data-load") ?? "", signal).then((page) => part.replaceWith(...page.body.children), report);
  }
}

let refreshing = new AbortController();
loadSlowParts(refreshing.signal);

// A form with data-live keeps the address and the page's regions in step with its fields.

document.addEventListener("input", async (event) => {
  const form = /** @type {HTMLInputElement} */ (event.target).form;
  if (!form?.hasAttribute("data-live")) return;
  const fields = [...new FormData(form)].flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  const address = `${location.pathname}?${new URLSearchParams(fields)}`.replace(/\?$/, "");
  refreshing.abort();
  const { signal } = (refreshing = new AbortController());
  try {
    const regions = (await load(address, signal)).querySelectorAll("[data-region]");
    if (regions.length === 0) return location.assign(address); // it is a page that says what is wrong
    swap(regions);
    history.replaceState(null, "", address);
    loadSlowParts(signal);
  } catch (error) {
    report(error);
  }
});

// Work that goes on in the server

for (const watched of document.querySelectorAll("[data-events]")) {
  const events = new EventSource(watched.getAttribute("data-events") ?? "");
  events.addEventListener("parts", (event) => swap(parse(JSON.parse(event.data)).body.children));
  events.addEventListener("end", (event) => {
    events.close();
    const next = JSON.parse(event.data);
    if (next) location.replace(next);
  });
  events.addEventListener("error", report);
  addEventListener("pagehide", () => events.close());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

// Buttons and forms

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const button = /** @type {HTMLElement | null} */ (target.closest("[data-opens], [data-closes], [data-copy]"));
  const { opens, closes, copy, copied = "" } = button?.dataset ?? {};
  if (opens) /** @type {HTMLDialogElement} */ (byID(opens)).showModal();
  if (opens === "palette") suggest();
  if (closes !== undefined) {
    target.closest("dialog")?.close();
    target.closest(".toast")?.remove();
  }
  if (copy) navigator.clipboard.writeText(JSON.parse(copy)).then(() => toast(copied), (error) => toast(String(error)));
  if (target === palette) palette.close(); // the click was on its backdrop
  if (!target.closest(".menu summary")) document.querySelector(".menu[open]")?.removeAttribute("open");
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  if (form.method !== "post") return;
  form.setAttribute("aria-busy", "true");
  (event.submitter ?? form.querySelector(".primary"))?.classList.add("busy");
});
addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy")));

for (const zone of /** @type {NodeListOf<HTMLLabelElement>} */ (document.querySelectorAll("label.drop"))) {
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    /** @type {HTMLInputElement} */ (zone.control).files = event.dataTransfer?.files ?? null;
  });
}

document.addEventListener("theme", () => remember("theme", document.documentElement.dataset.theme ?? ""));

const singleKeys = /** @type {HTMLInputElement} */ (byID("single-keys"));
singleKeys.checked = !document.cookie.includes("sluice_keys=off");
singleKeys.addEventListener("change", () => remember("keys", singleKeys.checked ? "on" : "off"));

// The command palette offers each element that has data-command, and the findings that match.

const palette = /** @type {HTMLDialogElement} */ (byID("palette"));
const query = /** @type {HTMLInputElement} */ (byID("palette-input"));
const list = byID("palette-list");
let searching = new AbortController();

/** @param {Node[]} content @param {() => void} action */
function offer(content, action) {
  const option = Object.assign(document.createElement("div"), { id: `option-${list.children.length}`, role: "option" });
  option.append(...content);
  option.addEventListener("pointermove", () => select(option));
  option.addEventListener("click", () => {
    palette.close();
    action();
  });
  list.append(option);
  if (list.children.length === 1) select(option);
}

/** @param {Element | null | undefined} option */
function select(option) {
  if (!option) return;
  for (const other of list.children) other.ariaSelected = String(other === option);
  query.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

async function suggest() {
  const words = query.value.toLowerCase().split(/\s+/);
  list.replaceChildren();
  for (const area of ["main", ".tabs", ".bar", "aside"]) {
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`${area} [data-command]`))) {
      const name = element.dataset.command || (element.textContent ?? "").trim();
      if (!words.every((word) => name.toLowerCase().includes(word))) continue;
      const icon = element.querySelector(".icon") ?? element.closest("details, aside .foot")?.querySelector(".icon");
      const key = element.dataset.key ? [Object.assign(document.createElement("kbd"), { textContent: element.dataset.key })] : [];
      offer([...(icon ? [icon.cloneNode(true)] : []), new Text(name), ...key], () => element.click());
    }
  }
  searching.abort();
  searching = new AbortController();
  if (!query.value.trim() || !palette.dataset.search) return;
  try {
    const found = await load(`${palette.dataset.search}?${new URLSearchParams({ q: query.value })}`, searching.signal);
    for (const link of found.querySelectorAll("body > a:has(.severity)")) offer([...link.childNodes], () => location.assign(link.getAttribute("href") ?? ""));
  } catch (error) {
    report(error);
  }
}

query.addEventListener("input", suggest);
palette.addEventListener("close", () => (query.value = ""));
if (/Mac|iP/.test(navigator.userAgent)) byID("palette-key").textContent = "⌘K";

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const selected = /** @type {HTMLElement | null} */ (list.querySelector("[aria-selected=true]"));
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "k") {
    if (palette.open) palette.close();
    else /** @type {HTMLElement} */ (document.querySelector("[data-opens=palette]")).click();
  } else if (command && event.key === "Enter" && target instanceof HTMLTextAreaElement) {
    target.form?.requestSubmit();
  } else if (target === query && event.key === "ArrowDown") {
    select(selected?.nextElementSibling ?? list.firstElementChild);
  } else if (target === query && event.key === "ArrowUp") {
    select(selected?.previousElementSibling ?? list.lastElementChild);
  } else if (target === query && event.key === "Enter" && !event.isComposing) {
    selected?.click();
  } else {
    if (event.key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
    return;
  }
  event.preventDefault();
});
