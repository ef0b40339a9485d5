"use strict";
// The table and the timeline. Each draws only the steps in sight, so a run may be of any length.

const ROW = 22, CELL = 26, FORMULA = 440, WIDEST = 450, MOST_PIXELS = 1.5e7;

function make(tag, text = "", classes = "", parent = null) {
  const element = Object.assign(document.createElement(tag), { textContent: text, className: classes });
  parent?.append(element);
  return element;
}

const named = flags => Object.keys(flags).filter(name => flags[name]).join(" ");

// The place of the last of the sorted rows that is not past `row`.
function placeOf(rows, row) {
  let low = -1, high = rows.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rows[middle] <= row) low = middle; else high = middle - 1;
  }
  return low;
}

const valueAt = (column, row) => column.values[placeOf(column.rows, row)] ?? "";

// Calls draw(first, end, before, after) with the steps in sight and the pixels that the others take up.
// Returns a function that brings a step into sight. Browsers limit lengths, so a very long run is squeezed.
function windowed(box, [scroll, extent], count, size, margin, draw) {
  const pitch = Math.min(size, MOST_PIXELS / count);
  const room = () => Math.max(1, Math.floor((box[extent] - margin) / size));
  const first = () => Math.min(count - 1, Math.floor(box[scroll] / pitch));
  const redraw = () => {
    const start = first(), end = Math.min(count, start + Math.max(room(), 40) + 2);
    draw(start, end, start * pitch, (count - end) * pitch);
  };
  box.addEventListener("scroll", redraw);
  new ResizeObserver(redraw).observe(box);
  return row => {
    redraw();
    if (row * pitch < box[scroll]) box[scroll] = row * pitch;
    else if (row >= first() + room()) box[scroll] = (row + 1 - room()) * pitch;
    redraw();
  };
}

function stepsTable(section, run, view) {
  const box = section.querySelector(".steps"), table = box.firstChild;
  const all = section.querySelector("[type=checkbox]"), hidden = run.columns.filter(each => each.hidden).length;
  all.nextElementSibling.textContent = `show ${hidden} unchanged or irrelevant column${hidden > 1 ? "s" : ""}`;
  all.parentNode.hidden = !hidden;
  const ruler = Object.assign(make("canvas").getContext("2d"), { font: "bold 13px system-ui, sans-serif" });
  const longest = texts => texts.reduce((most, text) => text.length > most.length ? text : most, "");
  const width = (...texts) => 26 + Math.min(WIDEST, Math.max(...texts.map(text => ruler.measureText(text).width)));
  const widths = new Map(run.columns.map(each => [each, width(each.name, longest(each.values))]));
  const labels = width("what happens", longest(run.labels));
  const show = windowed(box, ["scrollTop", "clientHeight"], run.labels.length, ROW, ROW, (first, end, ...gaps) => {
    const columns = run.columns.filter(each => all.checked || !each.hidden);
    const head = make("tr"), [above, below] = gaps.map(pixels => {
      const gap = make("tr");
      make("td", "", "gap", gap).style.height = `${pixels}px`;
      return gap;
    });
    const heads = [["step", 84], ["what happens", labels], ...columns.map(each => [each.name, widths.get(each)])];
    for (const [name, pixels] of heads) {
      Object.assign(make("th", name, "", head), { title: name }).style.width = `${pixels}px`;
    }
    table.style.width = `${heads.reduce((sum, each) => sum + each[1], 0)}px`;
    table.replaceChildren(head, above);
    for (let row = first; row < end; row++) {
      const flags = { selected: row === view.row, turn: row === run.turn, loop: row === run.loop };
      const line = make("tr", "", named({ ...flags, "in-loop": row >= (run.loop ?? Infinity) }), table);
      line.dataset.row = row;
      make("td", `${flags.turn ? "⚑ " : ""}${flags.loop ? "↻ " : ""}${row}`, "", line);
      make("td", run.labels[row], "", line).title = run.labels[row];
      for (const column of columns) {
        const changed = row > 0 && column.rows[placeOf(column.rows, row)] === row;
        const read = flags.selected && view.strand?.reads.some(number => run.columns[number] === column);
        make("td", valueAt(column, row), named({ changed, read }), line).title = valueAt(column, row);
      }
    }
    table.append(below);
  });
  all.addEventListener("change", () => show(view.row));
  return show;
}

function timeline(section, run, view) {
  const box = section.querySelector(".timeline"), count = run.labels.length;
  if (!box) return () => {};
  const table = box.firstChild, every = count > 1e4 ? 5 : count > 1e3 ? 2 : 1;
  const show = windowed(box, ["scrollLeft", "clientWidth"], count, CELL, FORMULA, (first, end, before, after) => {
    table.style.width = `${FORMULA + before + (end - first) * CELL + after}px`;
    table.replaceChildren();
    for (const [number, strand] of [null, ...run.strands].entries()) {
      const line = make("tr", "", "", table), head = make("th", strand?.text ?? "", "", line);
      const widen = (cell, pixels) => { if (!strand) cell.style.width = `${pixels}px`; };
      head.title = head.textContent;
      head.style.paddingLeft = `${8 + 12 * (strand?.depth ?? 0)}px`;
      widen(head, FORMULA);
      widen(make("td", "", "gap", line), before);
      for (let row = first; row < end; row++) {
        const flags = { selected: row === view.row, loop: row === run.loop, "in-loop": row >= (run.loop ?? count) };
        flags.read = flags.selected && strand && strand === view.strand;
        const cell = make("td", strand || row % every ? "" : row, `${strand?.cells[row] ?? ""} ${named(flags)}`, line);
        Object.assign(cell.dataset, { row, strand: number - 1 });
        widen(cell, CELL);
      }
      widen(make("td", "", "gap", line), after);
    }
  });
  return row => {
    show(row);
    const { strand } = view, truth = { t: "True", f: "False", o: "Not decided" }[strand?.cells[row].toLowerCase()];
    const values = strand?.reads.map(number => `${run.columns[number].name} = ${valueAt(run.columns[number], row)}`);
    section.querySelector(".behind").textContent = !strand ? "Click a cell for the variables behind it."
      : `${truth} at step ${row}${values.length ? ": " : ""}${values.join(", ")}`;
  };
}
