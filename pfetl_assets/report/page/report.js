"use strict";
const root = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const colour = (name) => getComputedStyle(root).getPropertyValue(name).trim();
const PRINTED_SIZE = [660, 260];

function drawCharts(width, height) {
  for (const chart of all(".chart").filter((chart) => chart.offsetParent)) {
    const themed = (_, value) => (typeof value === "string" && value.startsWith("--") ? colour(value) : value);
    const { data, layout } = JSON.parse(chart.dataset.figure, themed);
    const axis = { fixedrange: true, automargin: true, ticklabelstandoff: 6, gridcolor: colour("--line"), zerolinecolor: colour("--line") };
    Plotly.react(chart, data, {
      width: width ?? chart.clientWidth,
      height: height ?? chart.clientHeight,
      xaxis: { ...axis, showgrid: false, ...layout.xaxis },
      yaxis: { ...axis, rangemode: "tozero", ...layout.yaxis },
      margin: { l: 8, r: 8, t: 8, b: 8 },
      font: { family: getComputedStyle(document.body).fontFamily, color: colour("--muted"), size: 12 },
      paper_bgcolor: colour("--card"),
      plot_bgcolor: colour("--card"),
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
      hovermode: "x unified",
      hoverlabel: { bgcolor: colour("--card"), bordercolor: colour("--line"), font: { color: colour("--ink") } },
    }, { displayModeBar: false });
  }
}

function setTheme(theme) {
  root.dataset.theme = theme;
  drawCharts();
}

function choosePerson(person) {
  for (const part of all("[data-person]")) {
    part.hidden = part.dataset.person !== person && !(person === "" && "shownToAll" in part.dataset);
  }
  drawCharts();
}

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const isFigure = header.classList.contains("figure");
  const isDescending = header.ariaSort ? header.ariaSort === "ascending" : isFigure;
  const key = (row) => {
    const cell = row.cells[header.cellIndex];
    return isFigure ? Number(cell.dataset.order?.replace("inf", "Infinity") ?? -Infinity) : (cell.dataset.order ?? cell.textContent);
  };
  const rising = (a, b) => (isFigure ? Math.sign(key(a) - key(b)) || 0 : key(a).localeCompare(key(b)));
  body.append(...[...body.rows].sort((a, b) => (isDescending ? rising(b, a) : rising(a, b))));
  all("th", header.parentElement).forEach((other) => other.removeAttribute("aria-sort"));
  header.ariaSort = isDescending ? "descending" : "ascending";
}

let themeOnScreen;
addEventListener("beforeprint", () => {
  themeOnScreen = root.dataset.theme;
  root.dataset.theme = "light";
  all("details").forEach((folded) => (folded.open = true));
  drawCharts(...PRINTED_SIZE);
});
addEventListener("afterprint", () => setTheme(themeOnScreen));
addEventListener("resize", () => drawCharts());
all("th").forEach((header) => header.addEventListener("click", () => sortBy(header)));
document.getElementById("person")?.addEventListener("change", (event) => choosePerson(event.target.value));
document.getElementById("theme").addEventListener("click", () => setTheme(root.dataset.theme === "dark" ? "light" : "dark"));
setTheme(matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
