// The report has no server, so it filters its own rows. Each row's data attributes hold what the filters look at.

const filters = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const rows = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".rows > li"));
const more = /** @type {HTMLElement} */ (document.getElementById("more"));
const batch = Number(more.dataset.batch);
let limit = batch;

/** @returns {[string, string][]} the filters that are set */
function chosen() {
  return [...new FormData(filters)].flatMap(([key, value]) => (value ? [[key, String(value).trim()]] : []));
}

/** @param {DOMStringMap} row @param {string} key @param {string} wanted */
function fits(row, key, wanted) {
  const value = (row[key] ?? "").toLowerCase();
  if (key === "q") return wanted.split(/\s+/).every((word) => value.includes(word));
  return key === "path" ? value.includes(wanted) : value === wanted;
}

function filter() {
  const { state = "open", ...wanted } = Object.fromEntries(chosen());
  const tests = Object.entries(wanted);
  /** @type {Record<string, number>} */
  const counts = { open: 0, dismissed: 0, hidden: 0 };
  for (const row of rows) {
    const own = row.dataset.state ?? "";
    const matches = tests.every(([key, value]) => fits(row.dataset, key, value.toLowerCase()));
    counts[own] += Number(matches);
    row.toggleAttribute("hidden", !matches || own !== state || counts[own] > limit);
  }
  more.hidden = counts[state] <= limit;
  for (const [name, count] of Object.entries(counts)) {
    document.getElementById(`count-${name}`)?.replaceChildren(count.toLocaleString("en"));
  }
  const none = document.getElementById("no-findings");
  const unfiltered = state === "open" && tests.length === 0;
  none?.toggleAttribute("hidden", !unfiltered);
  document.getElementById("no-match")?.toggleAttribute("hidden", counts[state] > 0 || unfiltered);
}

for (const [key, value] of new URLSearchParams(location.search)) {
  const field = filters.elements.namedItem(key);
  if (field && "value" in field) field.value = value;
}
if (location.search) filter();
filters.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => {
  limit += batch;
  filter();
});
filters.addEventListener("input", () => {
  limit = batch;
  filter();
  history.replaceState(null, "", `?${new URLSearchParams(chosen())}`);
});
