// The sequence diagram, and the state machines and activities.

const TALLEST_HEADS = 90;

// Scrolls the box alone, never the page.
function bringIntoSight(box, element, margin = 8) {
  const outer = box.getBoundingClientRect(), inner = element.getBoundingClientRect();
  if (inner.top < outer.top + margin) box.scrollTop -= outer.top + margin - inner.top;
  else if (inner.bottom > outer.bottom - 8) {
    box.scrollTop += Math.min(inner.bottom - outer.bottom + 24, inner.top - outer.top - margin);
  }
}

// The lifelines' heads stay in sight above a tall diagram, unless they would hide it.
function pinHeads(box, svg) {
  const heads = [...svg.querySelectorAll('rect[fill="#F3F5F7"]')].map(each => each.getBBox());
  if (!heads.length) return;
  const bottom = heads[0].y + heads[0].height + 2;
  const top = Math.min(...heads.map(each => each.y)) - 2, { width } = svg.viewBox.baseVal;
  if (bottom - top > TALLEST_HEADS) return;
  const strip = svg.cloneNode(), holder = make("div", "", "heads");
  const parts = [...svg.querySelectorAll("rect:not([data-band]), text")];
  strip.append(...parts.filter(each => each.getAttribute("y") < bottom).map(each => each.cloneNode(true)));
  strip.setAttribute("viewBox", `0 ${top} ${width} ${bottom - top}`);
  strip.setAttribute("height", bottom - top);
  holder.append(strip);
  box.prepend(holder);
  box.addEventListener("scroll", () => holder.classList.toggle("shown", box.scrollTop > top * svg.clientWidth / width));
}

function sequenceDiagram(section, run) {
  const box = section.querySelector(".sequence");
  if (!box) return () => {};
  const bands = new Map([...box.querySelectorAll("[data-band]")].map(each => [+each.dataset.band, each]));
  for (const [number, band] of bands) band.dataset.row = run.bands.indexOf(number);
  pinHeads(box, box.firstChild);
  return row => {
    box.querySelector(".selected")?.classList.remove("selected");
    const band = bands.get(run.bands[row]);
    band?.classList.add("selected");
    if (band) bringIntoSight(box, band, 64);
    else if (!row || row >= run.bands.length) box.scrollTop = row && box.scrollHeight;
  };
}

function chart(box, { title, picture, marks }) {
  const figure = make("figure", "", "", box), rows = marks.map(mark => mark[0]), firstRows = new Map();
  make("figcaption", title, "", figure);
  figure.append(document.querySelectorAll("template.chart")[picture].content.cloneNode(true));
  const parts = figure.querySelectorAll("[data-part]");
  figure.lastChild.classList.toggle("large", parts.length > 30);
  for (const [row, current, passed] of marks) {
    for (const part of [...current, ...passed]) if (!firstRows.has(part)) firstRows.set(part, row);
  }
  for (const each of parts) if (firstRows.has(+each.dataset.part)) each.dataset.row = firstRows.get(+each.dataset.part);
  return row => {
    const [, current, passed] = marks[placeOf(rows, row)], fresh = row ? passed : [];
    for (const each of parts) {
      const part = +each.dataset.part;
      each.classList.toggle("passed", firstRows.get(part) <= row);
      each.classList.toggle("current", current.includes(part));
      each.classList.toggle("fresh", fresh.includes(part));
    }
    if (figure.classList.toggle("moving", fresh.length > 0)) {
      bringIntoSight(box, figure.offsetHeight > box.clientHeight && figure.querySelector(".fresh") || figure);
    }
  };
}
