// Draws with Plotly, which is unpacked when the first chart is shown. No user's text reaches it: it reads tags.

import { all, el } from "#dom";
import { inflated } from "#packing";
import { shortMonth } from "#periods";

const figures = new WeakMap();
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
let plotly;

/** A figure has `series` of paise `across` months, or an `axis`; or it has `steps`. `links` say where a click leads. */
export function chart(title, figure) {
  const area = el("div", { class: "chart", role: "img", "aria-label": title });
  figures.set(area, figure);
  return el("figure", { class: "card" }, el("figcaption", {}, title), area);
}

/** Once Plotly is loaded this draws before it returns, as printing needs. */
export async function drawCharts(money, size) {
  const shown = all(".chart").filter((area) => area.offsetParent);
  if (shown.length && !globalThis.Plotly) {
    plotly ??= inflated("plotly").then((text) => document.head.append(el("script", {}, text)));
    await plotly;
  }
  for (const area of shown.filter((area) => area.isConnected))
    draw(area, figures.get(area) ?? JSON.parse(area.dataset.figure), money, size);
}

function draw(area, figure, money, [width, height] = [area.clientWidth, area.clientHeight]) {
  const axis = {
    fixedrange: true,
    automargin: true,
    ticklabelstandoff: 6,
    gridcolor: colour("line"),
    zerolinecolor: colour("edge"),
  };
  const tickvals = ticks(figure.steps ? runningTotals(figure.steps) : figure.series.flatMap((series) => series.values));
  const layout = {
    width,
    height,
    xaxis: { ...axis, showgrid: false, zeroline: false, ...across(figure, width) },
    yaxis: { ...axis, rangemode: "tozero", tickvals, ticktext: tickvals.map(money.tick) },
    margin: { l: 8, r: 24, t: 20, b: 8 },
    font: { family: getComputedStyle(document.body).fontFamily, color: colour("muted"), size: 12 },
    paper_bgcolor: colour("card"),
    plot_bgcolor: colour("card"),
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
    hovermode: figure.series?.[0].shape === "bar" ? "closest" : "x unified",
    hoverlabel: { bgcolor: colour("card"), bordercolor: colour("line"), font: { color: colour("ink") } },
  };
  const traces = figure.steps
    ? [waterfall(figure.steps, money)]
    : figure.series.map((series) => trace(series, figure, money));
  globalThis.Plotly.react(area, traces, layout, { displayModeBar: false });
  area.removeAllListeners("plotly_click");
  area.on("plotly_click", ({ points: [point] }) => {
    const href = figure.steps
      ? figure.steps[point.pointIndex]?.href
      : figure.series[point.curveNumber].links?.[point.pointIndex];
    if (href) location.hash = href;
  });
}

function across(figure, width) {
  if (figure.steps) return { type: "category" };
  if (figure.axis) return { title: { text: figure.axis } };
  return { type: "category", tickangle: 0, dtick: Math.ceil(figure.across.length / Math.max(width / 130, 1)) };
}

/** Round amounts, which are spelt in lakhs and crores. */
export function ticks(amounts) {
  const [low, high] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
  const rough = Math.max((high - low) / 5, 100);
  const step = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(rough))).find((size) => size >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, place) => (first + place) * step);
}

const runningTotals = (steps) =>
  steps.map((_, place) => steps.slice(0, place + 1).reduce((total, step) => total + step.amount, 0));

function waterfall(steps, money) {
  const amounts = [...steps.map((step) => step.amount), runningTotals(steps).at(-1)];
  return {
    type: "waterfall",
    x: [...steps.map((step) => step.name), "Change"],
    y: amounts,
    measure: [...steps.map(() => "relative"), "total"],
    text: amounts.map(money.short),
    textposition: "outside",
    cliponaxis: false,
    hovertemplate: "%{text}<extra></extra>",
    increasing: { marker: { color: colour("accent") } },
    decreasing: { marker: { color: colour("second") } },
    totals: { marker: { color: colour("third") } },
    connector: { line: { color: colour("edge"), width: 1 } },
  };
}

function trace({ name, values, shape, colour: tint }, figure, money) {
  const x = figure.axis ? figure.across : figure.across.map(shortMonth);
  const common = { name, x, y: values, customdata: values.map(money.short), hovertemplate: "%{customdata}" };
  if (shape === "bar") {
    const opacity = figure.faded?.map((isFaded) => (isFaded ? 0.35 : 1));
    return { ...common, type: "bar", marker: { color: colour(tint), opacity } };
  }
  const width = { edge: 0, band: 0, dash: 1.5 }[shape] ?? 2.5;
  return {
    ...common,
    type: "scatter",
    mode: values.length > 1 ? "lines" : "markers",
    line: { color: colour(tint), width, dash: shape === "dash" ? "dot" : "solid" },
    fill: { area: "tozeroy", band: "tonexty" }[shape] ?? "none",
    fillcolor: colour("wash"),
    showlegend: width > 0,
  };
}
