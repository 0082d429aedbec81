// The page's parts, as blocks.html makes them. Text only ever becomes a text node.

import { percent } from "#money";

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const linked = (text, href) => (href ? el("a", { href }, text) : text);

export const button = (text, onclick, style) => el("button", { type: "button", class: style, onclick }, text);

export const note = (text) => el("p", { class: "note" }, text);

export const card = (title, ...children) => el("div", { class: "card" }, el("h3", {}, title), ...children);

export const field = (label, control, style) => el("label", { class: style }, label, control);

/** Each option is its value and its text. */
export function select(name, options, chosen) {
  return el(
    "select",
    { name },
    ...options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
}

export function tiles(...items) {
  const tile = ([name, figure, remark, href]) =>
    el("div", {}, el("dt", {}, name), el("dd", { class: "big" }, linked(figure, href)), el("dd", {}, remark));
  return el("dl", { class: "tiles" }, ...items.filter(Boolean).map(tile));
}

/** A cell. `tone` is 1 if more is good, and -1 if it is bad. */
export function figure(value, format, { tone = 0, href } = {}) {
  const style = ["figure bad", "figure", "figure good"][Math.sign(value * tone) + 1];
  return { content: [linked(format(value), href)], order: value, style };
}

export function bar(ratio) {
  const length = el("span", { class: "bar", style: `--share: ${Math.min(Math.max(ratio, 0), 1)}` });
  return { content: [length, percent(ratio)], order: ratio, style: "figure" };
}

/** A cell is text, a node or one of the above. */
export function table(headers, rows, total) {
  const full = (cell) => (cell?.content ? cell : { content: [cell] });
  const line = (cells) =>
    el(
      "tr",
      {},
      ...cells
        .map(full)
        .map(({ content, order, style }, place) =>
          el("td", { class: style, "data-order": order, "data-label": headers[place] }, ...content),
        ),
    );
  const header = (name, place) =>
    el(
      "th",
      { scope: "col", tabindex: 0, class: full(rows[0]?.[place]).style?.startsWith("figure") && "figure" },
      name,
    );
  return el(
    "div",
    { class: "scroll" },
    el(
      "table",
      { class: headers.length > 3 && "wide" },
      el("thead", {}, el("tr", {}, ...headers.map(header))),
      el("tbody", {}, ...rows.map(line)),
      total && el("tbody", { class: "total" }, line(total)),
    ),
  );
}

export function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const isFigure = header.classList.contains("figure");
  const isDescending = header.ariaSort ? header.ariaSort === "ascending" : isFigure;
  const key = (row) => {
    const cell = row.cells[header.cellIndex];
    return isFigure ? Number(cell.dataset.order ?? -Infinity) : (cell.dataset.order ?? cell.textContent);
  };
  const rising = (one, two) => (isFigure ? Math.sign(key(one) - key(two)) || 0 : key(one).localeCompare(key(two)));
  body.append(...[...body.rows].sort((one, two) => (isDescending ? rising(two, one) : rising(one, two))));
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.ariaSort = isDescending ? "descending" : "ascending";
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
