// Income and spending in the chosen period. Each figure is a sum over the lines that it opens.

import { categoryName } from "#books";
import { moverTables } from "#changes";
import { chart } from "#charts";
import { bar, card, el, figure, linked, note, table, tiles } from "#dom";
import { percent, share, sum } from "#money";
import { dayName, financialYear, monthName, periodOf } from "#periods";
import { entriesOf } from "#route";
import { categoryOf, matching, nameOf, totals, totalsBy } from "#search";

const CHART_MONTHS = 24;
const PROVISIONAL = "A faded month is provisional: it is not over, or some account's evidence does not cover it.";
const largestFirst = (sums) => [...sums].sort(([, one], [, two]) => two - one);

export function cashFlow(books, view, period) {
  const months = books.monthsOf(view.person, period).filter((row) => row.income !== null);
  if (!months.length) return [el("p", { class: "empty" }, "No statement or ledger covers this period.")];
  const lines = books.linesOf(view.person);
  const flows = totals(matching(lines, { period: period.key }));
  const place = { books, view, period, months, lines, flows };
  const moved = moverTables(books, view, period, 6).map(({ against, rows }) =>
    card(`Moved most against ${against}`, table(["Category", "Spent", "Change"], rows)),
  );
  return [
    summary(place),
    ...history(place),
    moved.length && el("div", { class: "pair" }, ...moved),
    el("div", { class: "pair" }, whereIncomeWent(place), payees(place)),
    categories(place, "expense", "Spending"),
    categories(place, "income", "Income"),
    !view.person && budget(place),
  ];
}

function summary({ books, view, period, months, flows: { income, expense } }) {
  const { short } = books.money;
  const name = period.name + (months.some((row) => row.is_provisional) ? " (provisional)" : "");
  const invested = share(sum(months.map((row) => row.invested)), income);
  const saved = share(income - expense, income);
  const { months_of_cover: cover, emergency_fund_gap: gap, closing_date: day } = months.at(-1);
  const rates = saved > 0 && `${percent(saved)} of income${invested > 0 ? `; ${percent(invested)} was invested` : ""}`;
  return tiles(
    ["Income", short(income), name, entriesOf(view, period, { side: "income" })],
    ["Spending", short(expense), name, entriesOf(view, period, { side: "expense" })],
    [income < expense ? "Spent beyond income" : "Saved", short(Math.abs(income - expense)), rates],
    cover !== null && [
      "Emergency fund",
      `${Math.max(cover, 0).toFixed(1)} months`,
      `on ${dayName(day)}${gap ? `, ${short(gap)} short of the target` : ""}`,
    ],
  );
}

function history({ books, view, months }) {
  const known = books.monthsOf(view.person).filter((row) => row.income !== null);
  const shown =
    months.length > 1
      ? months
      : known
          .slice(Math.max(Math.min(known.indexOf(months[0]) - 12, known.length - CHART_MONTHS), 0))
          .slice(0, CHART_MONTHS);
  const series = [
    ["Income", "income", "accent"],
    ["Spending", "expense", "second"],
  ].map(([name, side, colour]) => ({
    name,
    colour,
    shape: "bar",
    values: shown.map((row) => row[side]),
    links: shown.map((row) => entriesOf(view, periodOf(row.month), { side })),
  }));
  const faded = shown.map((row) => row.is_provisional);
  return [
    chart("Income and spending", { across: shown.map((row) => row.month), series, faded }),
    faded.includes(true) && note(PROVISIONAL),
  ];
}

function whereIncomeWent({ books, view, period, months, lines, flows: { income, expense } }) {
  const spent = largestFirst(totalsBy((line) => line.category.split(" / ")[0], lines, "expense", period));
  const invested = sum(months.map((row) => row.invested)) ?? 0;
  const isRepayment = (line) =>
    line.side === "other" &&
    line.amount > 0 &&
    books.accounts.get(line.account).kind === "loan" &&
    books.accounts.get(line.other)?.side === "asset";
  const repaid = totals(matching(lines, { period: period.key }).filter(isRepayment)).other;
  const rest = income - expense - invested - repaid;
  const uses = [
    ...spent.map(([category, amount]) => [
      linked(categoryName(category), entriesOf(view, period, { category })),
      amount,
    ]),
    [invested < 0 ? "Taken out of investments" : "Invested", invested],
    ["Loans repaid", repaid],
    [rest < 0 ? "Drawn from savings or borrowed" : "Left over", rest],
  ];
  const rows = uses
    .filter(([, amount]) => amount)
    .map(([name, amount]) => [name, figure(amount, books.money.whole), bar(share(amount, income))]);
  return card(
    "Where income went",
    table(["To", "Amount", "Of income"], rows, ["Income", figure(income, books.money.whole), ""]),
  );
}

function payees({ books, view, period, lines }) {
  const rows = largestFirst(totalsBy(nameOf, lines, "expense", period))
    .slice(0, 10)
    .map(([payee, amount]) => [
      linked(payee, entriesOf(view, period, { payee, side: "expense" })),
      figure(amount, books.money.whole),
    ]);
  return rows.length && card("Largest payees", table(["Payee", "Spent"], rows));
}

/** For a month, with the financial year so far, and so with categories that the month itself lacks. */
function categories({ books, view, period, months, lines, flows }, side, title) {
  const { exact, whole } = books.money;
  const sums = totalsBy(categoryOf, lines, side, period);
  const year = period.length === 1 && { ...periodOf(financialYear(period.first)), last: period.last };
  const beside = year ? totalsBy(categoryOf, lines, side, year) : sums;
  const last = (amount, filter) =>
    year
      ? figure(amount, exact, { href: entriesOf(view, year, { ...filter, to: months[0].closing_date }) })
      : figure(amount / months.length, whole);
  const rows = largestFirst([...beside.keys()].map((category) => [category, sums.get(category) ?? 0])).map(
    ([category, amount]) => [
      linked(categoryName(category), entriesOf(view, period, { exactly: category })),
      figure(amount, exact),
      bar(share(amount, flows[side])),
      last(beside.get(category), { exactly: category }),
    ],
  );
  const total = ["Total", figure(flows[side], exact), "", last(sum([...beside.values()]), { side })];
  return (
    rows.length &&
    card(
      `${title} by category`,
      table(["Category", period.name, "Share", year ? `${year.name} so far` : "A month"], rows, total),
    )
  );
}

function budget({ books, view, months }) {
  const { month, closing_date: to } = months.at(-1);
  const { whole } = books.money;
  const rows = books.budgets
    .filter((row) => row.month === month && row.budget !== null)
    .map((row) => [
      linked(
        row.name + (row.per === "month" ? "" : `, for the ${row.per}`),
        row.period_start &&
          entriesOf(view, periodOf("all"), { named: row.name, side: "expense", from: row.period_start, to }),
      ),
      ...[row.budget, row.spent, row.carried].map((value) => figure(value, whole)),
      figure(row.remaining, whole, { tone: 1 }),
    ]);
  return (
    rows.length &&
    card(`Budget in ${monthName(month)}`, table(["For", "Budget", "Actual", "Carried in", "Better by"], rows))
  );
}
