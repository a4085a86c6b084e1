// Searches, filters and pages the error table. The URL fragment holds the controls' values, as in
// #class=DATE, so that links and the Back button restore them.
const FIRST_PAGE = 15;
const NEXT_PAGE = 100;
const panel = document.querySelector("search");
const controls = [...panel.querySelectorAll("input, select")];
const [search, ...filters] = controls;
const summary = panel.querySelector("output");
// Error counts by class and fault, which include the errors that the table has no room for.
const totals = JSON.parse(summary.dataset.totals);
const table = document.querySelector("#mistakes");
const more = document.querySelector("#more");
const entries = [...table.tBodies[0].rows].map((row) => ({
  row,
  token: row.querySelector("mark").textContent.trim(),
  sentences: new Set(row.dataset.sentences.split(" ")),
  text: [...row.querySelectorAll("q")].map((q) => q.textContent.toLowerCase()).join("\n"),
}));
let limit = FIRST_PAGE;

const sentenceId = (query) => query.replace(/^sentence\s*/i, "");
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const passesFilters = (data) => filters.every(({ name, value }) => !value || data[name] === value);
const countErrors = (items) => items.reduce((sum, { count }) => sum + Number(count), 0);
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// How well an entry matches the query: 0 for the exact token, more for a weaker match, -1 for none.
function rank({ token, sentences, text }, query) {
  const lower = query.toLowerCase();
  return [
    !query || token === query,
    sentences.has(sentenceId(query)),
    token.toLowerCase() === lower,
    token.toLowerCase().includes(lower),
    text.includes(lower),
  ].indexOf(true);
}

// Returns a Range for each match in an element's text. A match may span several text nodes.
function findRanges(element, pattern) {
  const locate = (offset) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode().length < offset) offset -= walker.currentNode.length;
    return [walker.currentNode, offset];
  };
  return [...element.textContent.matchAll(pattern)].map((match) => {
    const range = new Range();
    range.setStart(...locate(match.index));
    range.setEnd(...locate(match.index + match[0].length));
    return range;
  });
}

// Highlights the query in the rows, and expands a sentence that holds a row's only match.
function highlight(rows, query) {
  const text = new RegExp(escaped(query), "gi");
  const id = new RegExp(`(?<!\\d)${escaped(sentenceId(query) || query)}(?!\\d)`, "g");
  const marked = (query ? rows : []).flatMap((row) => {
    const ranges = [...row.querySelectorAll("q, .ids")].flatMap((element) =>
      findRanges(element, element.matches("q") ? text : id),
    );
    const collapsed = ({ startContainer }) => startContainer.parentElement.closest("details > :not(summary)");
    if (ranges.length && ranges.every(collapsed)) row.querySelector("details").open = true;
    return ranges;
  });
  CSS.highlights?.set("match", new Highlight(...marked));
}

function show() {
  const query = search.value.trim();
  const found = entries
    .filter(({ row }) => passesFilters(row.dataset))
    .map((entry) => ({ row: entry.row, rank: rank(entry, query) }))
    .filter(({ rank }) => rank >= 0)
    .sort((first, second) => first.rank - second.rank)
    .map(({ row }) => row);
  const shown = found.slice(0, limit);
  for (const row of shown) row.hidden = false;
  table.tBodies[0].replaceChildren(...shown);
  highlight(shown, query);

  const listed = countErrors(found.map((row) => row.dataset));
  const total = query ? listed : countErrors(totals.filter(passesFilters));
  const truncated = listed < total ? `, of which the table holds ${listed.toLocaleString("en")}` : "";
  summary.value = `${plural(total, "error")}${truncated} in ${plural(found.length, "row")}`;
  table.hidden = !found.length;
  document.querySelector("#nothing").hidden = !table.hidden;
  more.hidden = found.length <= limit;
}

function applyControls() {
  const values = new URLSearchParams(controls.map(({ name, value }) => [name, value]));
  history.replaceState(null, "", `#${values}`);
  limit = FIRST_PAGE;
  show();
}

function applyFragment() {
  if (!location.hash.includes("=")) return;
  const values = new URLSearchParams(location.hash.slice(1));
  for (const control of controls) control.value = values.get(control.name) ?? "";
  limit = FIRST_PAGE;
  show();
  document.querySelector("#errors h2").focus({ preventScroll: true });
  document.querySelector("#errors").scrollIntoView();
}

panel.addEventListener("input", applyControls);
document.querySelector("#clear").addEventListener("click", () => {
  for (const control of controls) control.value = "";
  applyControls();
});
more.addEventListener("click", () => {
  const before = limit;
  limit += NEXT_PAGE;
  show();
  const firstAdded = table.tBodies[0].rows[before];
  firstAdded.tabIndex = -1;
  firstAdded.focus();
});
// A link to the current URL fires no hashchange event.
document.addEventListener("click", (event) => {
  if (event.target.closest("a")?.href !== location.href || !location.hash.includes("=")) return;
  event.preventDefault();
  applyFragment();
});
addEventListener("hashchange", applyFragment);
show();
applyFragment();
