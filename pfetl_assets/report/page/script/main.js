// Shows the view that the address names, and follows the address.

import { Books } from "#books";
import { cashFlow } from "#cash_flow";
import { changes } from "#changes";
import { drawCharts } from "#charts";
import { all, el, sortBy } from "#dom";
import { Drafts } from "#drafts";
import { entries } from "#entries";
import { entryDetails } from "#entry";
import { balanceForm, suggestions } from "#mending";
import { netWorth } from "#net_worth";
import { inflated } from "#packing";
import { choices, periodOf } from "#periods";
import { address, parseView } from "#route";
import { wordsOf } from "#search";
import { watchTheme } from "#theme";

const books = new Books(JSON.parse(await inflated("books")));
const months = books.monthsOf("").map((row) => row.month);
const drafts = new Drafts(books, () => show({ isStale: true }));
const [periodPicker, personPicker, dialog] = ["#period", "#person", "dialog"].map((selector) =>
  document.querySelector(selector),
);
const sections = all("section");
// What fills each slot, and its period when none is chosen.
const SLOTS = {
  changes: [changes, () => "all"],
  "net-worth": [netWorth, () => months.at(-1)],
  "cash-flow": [cashFlow, () => books.lastComplete],
  entries: [entries, () => "all"],
};
let shown = null;

/** An address from an older report may name what is no longer there. */
function currentView() {
  const view = parseView(location.hash);
  const isKnown = view.section === "all" || sections.some((section) => section.dataset.name === view.section);
  const hasPeriod = view.period && books.monthsOf("", periodOf(view.period)).length;
  return {
    ...view,
    section: isKnown ? view.section : "overview",
    person: books.people.includes(view.person) ? view.person : "",
    period: hasPeriod ? view.period : "",
  };
}

const go = (change) => location.assign(address({ ...currentView(), ...change }));
const withoutEntry = (view) =>
  JSON.stringify(
    Object.entries(view)
      .filter(([name, value]) => value && name !== "entry")
      .sort(),
  );

/** For typing, which should leave no trail for Back. */
function replaceView(change) {
  history.replaceState(null, "", address({ ...currentView(), ...change }));
  shown = withoutEntry(currentView());
  return currentView();
}

async function show({ isStale = false } = {}) {
  const view = currentView();
  document.getElementById("drafts").replaceChildren(drafts.panel());
  if (isStale || withoutEntry(view) !== shown) {
    if (!isStale && shown) scrollTo(0, 0);
    shown = withoutEntry(view);
    for (const section of sections) showSection(section, view);
    showControls(view);
    drawCharts(books.money);
  }
  if (!view.entry) return dialog.close();
  const details = await entryDetails(books, drafts, view.entry, () => dialog.close());
  dialog.replaceChildren(el("div", { class: "stack" }, ...details));
  if (currentView().entry && !dialog.open) dialog.showModal();
}

function showSection(section, view) {
  section.hidden = view.section !== section.dataset.name && view.section !== "all";
  if (section.hidden) return;
  const whose = books.people.length && (("personal" in section.dataset && view.person) || "the household");
  const headings = [whose];
  for (const part of all("[data-person]", section)) {
    part.hidden = part.dataset.person !== view.person && !(view.person === "" && "shownToAll" in part.dataset);
  }
  for (const slot of all("[data-slot]", section)) {
    const [fill, usualPeriod] = SLOTS[slot.dataset.slot];
    const period = periodOf(view.period || usualPeriod());
    slot.replaceChildren(...fill(books, view, period, { drafts, replaceView }).filter(Boolean));
    headings.push("dated" in section.dataset && period.name);
  }
  section.querySelector(".whose").textContent = ["", ...headings.filter(Boolean)].join(" · ");
}

function showControls(view) {
  const has = (trait) => sections.some((section) => !section.hidden && trait in section.dataset);
  Object.assign(periodPicker, { value: view.period, hidden: !has("dated") });
  Object.assign(personPicker, { value: view.person, hidden: !has("personal") || !books.people.length });
  for (const link of all("nav a")) {
    const { section } = parseView(link.hash);
    link.href = address({ section, person: view.person, period: view.period });
    link.ariaCurrent = section === view.section ? "page" : null;
  }
}

const option = (value, text) => el("option", { value }, text);
const groups = Object.entries(choices(months)).map(([label, keys]) =>
  el("optgroup", { label }, ...keys.map((key) => option(key, periodOf(key).name))),
);
periodPicker.append(option("", "Choose a period"), option("all", "All time"), ...groups);
personPicker.append(option("", "Everyone"), ...books.people.map((person) => option(person, person)));
periodPicker.addEventListener("change", () => go({ period: periodPicker.value }));
personPicker.addEventListener("change", () => go({ person: personPicker.value }));
dialog.addEventListener("close", () => currentView().entry && go({ entry: "" }));
document.body.append(...suggestions(books));
for (const place of all("[data-balance]")) place.append(balanceForm(drafts, JSON.parse(place.dataset.balance)));
addEventListener("click", ({ target }) => target.matches("th") && sortBy(target));
addEventListener("keydown", ({ target, key }) => key === "Enter" && target.matches("th") && sortBy(target));
addEventListener("hashchange", () => show());
watchTheme((size) => drawCharts(books.money, size));
document.documentElement.className = "";
await show();
// The first search should be as quick as the rest.
setTimeout(() => books.linesOf().forEach(wordsOf), 100);
