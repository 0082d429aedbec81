// The searchable list of lines, with their totals.

import { categoryName } from "#books";
import { csv } from "#csv";
import { button, download, el, field, figure, linked, note, select, table, tiles } from "#dom";
import { mendForm } from "#mending";
import { plain } from "#money";
import { dayName } from "#periods";
import { address } from "#route";
import { FILTERS, matching, nameOf, totals } from "#search";

const PAGE = 100;
const MOST_MENDED = 500; // at once
const ORDERS = {
  newest: ["Newest first", (lines) => lines.toReversed()],
  oldest: ["Oldest first", (lines) => lines],
  largest: ["Largest first", (lines) => lines.toSorted((one, two) => Math.abs(two.amount) - Math.abs(one.amount))],
};
const EXPORTED = ["date", "account", "payee", "narration", "note", "category_or_account", "amount"];

export function entries(books, view, _period, { drafts, replaceView }) {
  const results = el("div", { class: "stack" });
  const show = (now) => results.replaceChildren(...found(books, now, drafts).filter(Boolean));
  const form = el(
    "form",
    { class: "card fields", role: "search", onsubmit: (event) => event.preventDefault() },
    ...fields(books, view),
  );
  form.addEventListener("input", () => show(replaceView(Object.fromEntries(new FormData(form)))));
  show(view);
  return [form, results];
}

function fields(books, view) {
  const input = (name, attributes) => el("input", { name, value: view[name], autocomplete: "off", ...attributes });
  const used = [...books.accounts.values()]
    .filter((row) => row.side === "income" || row.side === "expense")
    .map((row) => row.account);
  const categories = [...new Set(used.flatMap((name) => [name.split(" / ")[0], name]))].sort();
  const anyOf = (name, options) => select(name, [["", "Any"], ...options], view[name]);
  return [
    field("Search", input("text", { type: "search", placeholder: "Payee, narration, note or amount" }), "long"),
    field(
      "Account",
      anyOf(
        "account",
        books.realAccounts.map((name) => [name, name]),
      ),
      "long",
    ),
    field(
      "Category",
      anyOf(
        "category",
        categories.map((name) => [name, name]),
      ),
      "long",
    ),
    field(
      "Kind",
      anyOf("side", [
        ["income", "Income"],
        ["expense", "Spending"],
        ["other", "Transfers and others"],
      ]),
    ),
    field("From", input("from", { type: "date" })),
    field("To", input("to", { type: "date" })),
    field("At least", input("least", { inputmode: "decimal" })),
    field("At most", input("most", { inputmode: "decimal" })),
    field(
      "Order",
      select(
        "order",
        Object.entries(ORDERS).map(([key, [name]]) => [key, name]),
        view.order,
      ),
    ),
  ];
}

function found(books, view, drafts) {
  const [, ordered] = Object.hasOwn(ORDERS, view.order) ? ORDERS[view.order] : ORDERS.newest;
  const lines = ordered(matching(books.linesOf(view.person), view));
  const { income, expense, other } = totals(lines);
  const { exact } = books.money;
  const filters = FILTERS.filter((name) => view[name]).map((name) => `${name}: ${view[name]}`);
  const cleared = address({ section: view.section, person: view.person, period: view.period });
  return [
    tiles(
      ["Lines", lines.length.toLocaleString("en-IN")],
      ["Income", exact(income)],
      ["Spending", exact(expense)],
      ["Transfers and others, net", exact(other)],
    ),
    filters.length && el("p", { class: "note" }, `Only ${filters.join("; ")}. `, linked("Clear", cleared)),
    lines.length ? list(books, view, drafts, lines) : el("p", { class: "empty" }, "No entry fits."),
    filters.length && lines.length > 1 && lines.length <= MOST_MENDED && mendAll(books, drafts, lines),
  ];
}

function list(books, view, drafts, lines) {
  const area = el("div", { class: "card stack" });
  const show = (count) => {
    const rows = lines.slice(0, count).map((line) => row(books, view, drafts, line));
    const more =
      count < lines.length &&
      button("Show more", () => {
        show(count * 5);
        area.querySelectorAll("tbody tr")[count].querySelector("a").focus();
      });
    area.replaceChildren(
      table(["What", "Day", "Account", "Category or account", "Amount"], rows),
      el(
        "div",
        { class: "actions" },
        more,
        button("Save as CSV", () => download("entries.csv", csv(EXPORTED, lines.map(exported)))),
      ),
      more ? note(`These are the first ${count}. The totals and the CSV file have all.`) : "",
    );
  };
  show(PAGE);
  return area;
}

const exported = (line) => ({ ...line, category_or_account: line.other, amount: plain(line.amount) });

function row(books, view, drafts, line) {
  const key = books.keyOf(line.entry);
  const name = nameOf(line);
  const detail = [line.narration, line.note].filter((text) => text && text !== name).join(" · ");
  return [
    {
      content: [
        linked(name, address({ ...view, entry: key })),
        drafts.all[`${key} ${line.account}`] && el("mark", {}, "changed"),
        detail && el("small", {}, detail),
      ],
    },
    { content: [dayName(line.date)], order: line.date, style: "day" },
    line.account,
    categoryName(line.other),
    figure(line.amount, books.money.exact, { tone: line.side === "income" ? 1 : 0 }),
  ];
}

/** A split entry is left out, since a correction would replace the parts that were not asked for too. */
function mendAll(books, drafts, lines) {
  const entries = lines.map((line) => ({ ...books.entry(line.entry), account: line.account }));
  const whole = entries.filter((entry) => entry.postings.length === 2);
  const rows = whole.flatMap((entry) => entry.rows.filter((row) => row.finder.account === entry.account));
  const rest =
    rows.length < lines.length && note("Split entries, and those that only their own file can mend, are left out.");
  return (
    rows.length > 1 &&
    el(
      "details",
      { class: "card" },
      el("summary", {}, `Mend all ${rows.length} entries`),
      rest,
      mendForm(books, drafts, rows),
    )
  );
}
