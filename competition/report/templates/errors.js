// Shows the rows of the error table that fit the search and the filters, some at a time.
const STEP = 50;
const controls = document.querySelector("search");
const more = document.querySelector("#more");
const rows = [...document.querySelectorAll("#mistakes tbody tr")].map((row) => ({
  row,
  text: [...row.querySelectorAll("q")].map((q) => q.textContent.toLowerCase()).join("\n"),
}));
let limit = STEP;

function show() {
  const query = controls.querySelector("input").value.trim().toLowerCase();
  const filters = [...controls.querySelectorAll("select")].filter(({ value }) => value);
  let matches = 0;
  for (const { row, text } of rows) {
    const fits =
      text.includes(query) && filters.every(({ name, value }) => row.dataset[name] === value);
    row.hidden = !fits || ++matches > limit;
  }
  controls.querySelector("output").value = `${matches} of ${rows.length} rows`;
  more.hidden = matches <= limit;
}

controls.addEventListener("input", () => {
  limit = STEP;
  show();
});
more.addEventListener("click", () => {
  limit += 4 * STEP;
  show();
});
show();
