// Net worth at the end of the chosen period, and how it got there.

import { bridge, bridgeTable } from "#changes";
import { chart } from "#charts";
import { card, el, figure, linked, note, table, tiles } from "#dom";
import { less, sum } from "#money";
import { dayName } from "#periods";
import { address, entriesOf } from "#route";

const ADJUSTMENTS =
  "An adjustment is neither earned nor spent. It is an opening balance, a value entered for the first time, or money that came from or went outside these books.";

export function netWorth(books, view, period) {
  const { short, exact } = books.money;
  const now = books.monthsOf(view.person, period).at(-1);
  const change = bridge(books, view, period);
  const isKnown = change.steps.length && change.steps.every((step) => step.amount !== null);
  const on = `on ${dayName(now.closing_date)}`;
  return [
    tiles(
      ["Net worth", short(now.net_worth_market), on],
      ["Change", short(less(change.closing, change.opening)), period.name],
      ["Owned", short(now.assets), on],
      ["Owed", short(now.liabilities), on],
    ),
    history(books, view),
    el(
      "div",
      { class: "pair" },
      isKnown && chart("What changed it", change),
      card("From start to end", bridgeTable(change, exact)),
    ),
    change.steps.some((step) => step.name === "Adjustments") && note(ADJUSTMENTS),
    accounts(books, view, period, now),
    !view.person && books.people.length && people(books, view, now),
  ];
}

function history(books, view) {
  const months = books.monthsOf(view.person);
  const links = months.map((row) => address({ ...view, period: row.month }));
  const series = [
    ["Market", "net_worth_market", "accent", "area"],
    ["Book", "net_worth_book", "muted", "dash"],
    [`At ${months[0].month.slice(0, 4)} prices`, "net_worth_real", "second", "dash"],
    ["Adjustments", "adjustments", "third", "bar"],
  ].map(([name, column, colour, shape]) => ({ name, colour, shape, links, values: months.map((row) => row[column]) }));
  return chart("Month by month", {
    across: months.map((row) => row.month),
    series: series.filter((each) => each.values.some(Boolean) || each.shape === "area"),
  });
}

function accounts(books, view, period, now) {
  const shares = books.balances.filter(
    (row) => row.month === now.month && (!view.person || row.person === view.person),
  );
  const owned = [...new Set(shares.map((row) => row.account))]
    .map((account) => shares.filter((row) => row.account === account))
    .map((own) => ({
      ...own[0],
      owners: own.map((row) => row.person).join(", "),
      value: sum(own.map((row) => row.market_value)),
    }))
    .sort((one, two) => two.value - one.value);
  const isShared = books.people.length && !view.person;
  const rows = owned.map((row) => [
    linked(row.account, entriesOf(view, { key: view.period && period.key }, { account: row.account })),
    books.accounts.get(row.account).kind.replace(/^(epf|ppf|nps|.)/, (letters) => letters.toUpperCase()),
    ...(isShared ? [row.owners] : []),
    { content: [row.valued_on && dayName(row.valued_on)], order: row.valued_on, style: "day" },
    figure(row.value, books.money.exact),
  ]);
  const headers = ["Account", "Kind", ...(isShared ? ["Whose"] : []), "Valued on", "Value"];
  const total = [
    "Total",
    ...headers.slice(2).map(() => ""),
    figure(sum(owned.map((row) => row.value)), books.money.exact),
  ];
  return card("Accounts", table(headers, rows, total));
}

function people(books, view, now) {
  const rows = books.months
    .filter((row) => row.month === now.month && row.person)
    .map((row) => [
      linked(row.person, address({ ...view, person: row.person })),
      ...[row.assets, row.liabilities, row.net_worth_market].map((value) => figure(value, books.money.whole)),
    ]);
  return card("Each person", table(["Person", "Owns", "Owes", "Net worth"], rows));
}
