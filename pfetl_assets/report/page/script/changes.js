// What changed: the bridge between two net worths, and the spending that moved most.

import { categoryName } from "#books";
import { card, el, figure, linked, table } from "#dom";
import { less, sum } from "#money";
import { addMonths, earlierPeriods, periodOf } from "#periods";
import { entriesOf } from "#route";
import { movers } from "#search";

/** A person's has no separate gains, since transfers within the household move their net worth too. */
export function bridge(books, view, period) {
  const months = books.monthsOf(view.person, period);
  const before = books.monthsOf(view.person).find((row) => row.month === addMonths(months[0].month, -1));
  const [opening, closing] = [before ? before.net_worth_market : 0, months.at(-1).net_worth_market];
  const [income, expense] = ["income", "expense"].map((side) => sum(months.map((row) => row[side] ?? 0)));
  const total = (name) => sum(months.map((row) => row[name]));
  const others = view.person
    ? { "Markets and transfers": less(less(closing, opening), income - expense) }
    : { Investments: total("investment_gain"), Currency: total("currency_gain"), Adjustments: total("adjustments") };
  const steps = [
    { name: "Income", amount: income, href: entriesOf(view, period, { side: "income" }) },
    { name: "Spending", amount: 0 - expense, href: entriesOf(view, period, { side: "expense" }) },
    ...Object.entries(others).map(([name, amount]) => ({
      name,
      amount,
      href: name === "Adjustments" ? entriesOf(view, period, { text: "Equity:" }) : null,
    })),
  ];
  return { opening, closing, steps: steps.filter((step) => step.amount !== 0) };
}

export function bridgeTable({ opening, closing, steps }, format) {
  const rows = steps.map((step) => [linked(step.name, step.href), figure(step.amount, format, { tone: 1 })]);
  return table(
    ["Net worth", "Amount"],
    [["At the start", figure(opening, format)], ...rows],
    ["At the end", figure(closing, format)],
  );
}

/** For each earlier period that the books reach. */
export function moverTables(books, view, period, count) {
  const known = books.monthsOf(view.person).filter((row) => row.income !== null);
  const { whole } = books.money;
  return earlierPeriods(period, known.at(-1)?.month)
    .filter((before) => known.length && before.first >= known[0].month)
    .map((before) => [before, movers(books.linesOf(view.person), period, before, count)])
    .filter(([, rows]) => rows.length)
    .map(([before, rows]) => ({
      against: before.name,
      rows: rows.map(({ category, amount, change }) => [
        linked(categoryName(category), entriesOf(view, period, { exactly: category })),
        figure(amount, whole),
        figure(change, whole, { tone: -1 }),
      ]),
    }));
}

/** The first screen's summary, of the last complete month. */
export function changes(books, view) {
  const period = periodOf(books.lastComplete);
  const [moved] = moverTables(books, view, period, 3);
  return [
    card(
      `What changed in ${period.name}`,
      bridgeTable(bridge(books, view, period), books.money.whole),
      moved && el("div", {}, table(["Moved most", "Spent", `Against ${moved.against}`], moved.rows)),
    ),
  ];
}
