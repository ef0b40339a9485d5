// Keeps the views of each run on the same step.

const KEYS = { ArrowLeft: "back", ArrowRight: "on", ArrowUp: "back", ArrowDown: "on", Home: "first", End: "last" };
const exhibits = new Map();

// Returns a function that moves the selection.
function exhibit(section) {
  const run = JSON.parse(section.querySelector("script").textContent), last = run.labels.length - 1;
  const view = { row: last, strand: null }, slider = section.querySelector("[type=range]");
  const shows = [
    ...run.charts.map(each => chart(section.querySelector(".charts"), each)),
    sequenceDiagram(section, run), timeline(section, run, view), stepsTable(section, run, view),
  ];
  function select(row) {
    slider.value = view.row = row = Math.max(0, Math.min(last, row));
    section.querySelector("output").textContent = `${row ? `Step ${row} of ${last}: ` : ""}${run.labels[row]}`;
    for (const show of shows) show(row);
  }
  function go(where) {
    const on = view.row === last && run.loop !== null ? run.loop + 1 : view.row + 1;
    select({ first: 0, back: view.row - 1, on, last, turn: run.turn, loop: run.loop }[where]);
  }
  slider.addEventListener("input", () => select(+slider.value));
  section.addEventListener("click", event => {
    const { go: where, row, strand } = event.target.closest("[data-go], [data-row]")?.dataset ?? {};
    if (strand) view.strand = run.strands[strand];
    if (where) go(where);
    else if (row) select(+row);
  });
  select(last);
  return go;
}

// A run is set up when it comes near the screen, so a page with many opens as fast as one with few.
const open = section => exhibits.get(section) ?? exhibits.set(section, exhibit(section)).get(section);
const sections = [...document.querySelectorAll(".exhibit")];
const nearby = new IntersectionObserver(entries => {
  for (const entry of entries) if (entry.isIntersecting) open(entry.target);
}, { rootMargin: "100% 0px" });
for (const section of sections) nearby.observe(section);
sections.slice(0, 1).forEach(open);

// Left and right move the run in the middle of the screen; the other keys need it to have the focus.
document.addEventListener("keydown", event => {
  if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  const spans = (section, top, bottom) => {
    const box = section.getBoundingClientRect();
    return box.top < bottom && box.bottom > top;
  };
  const focused = sections.find(each => each.contains(document.activeElement) && spans(each, 0, innerHeight));
  const isSideways = /Left|Right/.test(event.key);
  const section = focused ?? (isSideways && sections.find(each => spans(each, innerHeight / 2, innerHeight)));
  if (!section) return;
  event.preventDefault();
  open(section)(KEYS[event.key]);
});
