// The parts of the report's script that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ticks } from "#charts";
import { faultOf, linesOf, stillOpen } from "#corrections";
import { csv } from "#csv";
import { moneyIn, parseAmount, plain, sum } from "#money";
import { columnsOf } from "#packing";
import { earlierPeriods, financialYear, periodOf } from "#periods";
import { address, parseView } from "#route";
import { matching, movers, totals } from "#search";

test("money is grouped in lakhs, and unknown is never zero", () => {
  const rupees = moneyIn("INR");
  assert.deepEqual(
    [rupees.exact(-123456789), rupees.short(1250000000), rupees.tick(1e8), rupees.whole(-20), rupees.exact(null)],
    ["-₹12,34,567.89", "₹1.25 crore", "₹10 L", "₹0", "–"],
  );
  assert.equal(moneyIn("USD").whole(123456789), "USD 1,234,568");
  assert.equal(sum([1, null]), null);
});

test("a typed amount is exact", () => {
  assert.deepEqual(["₹1,250.5", "0.29", "-7", "1.234", "1e3", ""].map(parseAmount), [
    125050,
    29,
    700,
    null,
    null,
    null,
  ]);
  assert.equal(plain(-100000000005), "-1000000000.05");
});

test("periods", () => {
  assert.deepEqual(
    [periodOf("fy2025").first, periodOf("fy2025").last, financialYear("2026-03")],
    ["2025-04", "2026-03", "fy2025"],
  );
  assert.equal(periodOf("2026-13").key, "all");
  assert.deepEqual(
    earlierPeriods(periodOf("2026-01"), "2026-06").map((each) => each.key),
    ["2025-12", "2025-01"],
  );
  assert.equal(earlierPeriods(periodOf("2026"), "2026-06")[0].last, "2025-06");
});

test("a view survives its address", () => {
  const view = { section: "entries", text: "a&b=c #d?", person: "माँ" };
  assert.deepEqual(parseView(address({ ...view, entry: "" })), view);
});

test("columns are unpacked", () => {
  const packed = { name: { values: ["a", null], steps: [0, 1, -1] }, row: { steps: [5, 1, 1] }, amount: [1, null, 3] };
  assert.deepEqual(columnsOf(packed), { name: ["a", null, "a"], row: [5, 6, 7], amount: [1, null, 3] });
});

test("ticks are round and cover the amounts", () => {
  assert.deepEqual(ticks([-30000, 170000, null]), [-50000, 0, 50000, 100000, 150000, 200000]);
});

const line = (date, amount, category, payee) => ({
  date,
  month: date.slice(0, 7),
  amount,
  category,
  other: category,
  payee,
  account: "Bank",
  side: "expense",
});
const LINES = [
  line("2026-01-05", -10000, "Expense: Food / Groceries", "Mart"),
  line("2026-02-05", -25050, "Expense: Food", "Cafe"),
  line("2026-02-09", -900, "Expense: Foodies", "Club"),
];

test("filters combine, and a category takes in its subcategories", () => {
  const payees = (filter) => matching(LINES, filter).map((each) => each.payee);
  assert.deepEqual(payees({ category: "Expense: Food" }), ["Mart", "Cafe"]);
  assert.deepEqual([payees({ exactly: "Expense: Food" }), payees({ named: "groceries" })], [["Cafe"], ["Mart"]]);
  assert.deepEqual(payees({ text: "FOOD 250.5" }), ["Cafe"]);
  assert.deepEqual(payees({ period: "2026-02", most: "100" }), ["Club"]);
  assert.deepEqual(payees({ from: "2026-01-06", to: "2026-02-05" }), ["Cafe"]);
  assert.deepEqual(totals(LINES), { income: 0, expense: 35950, other: 0 });
});

test("a category that stopped has moved too", () => {
  assert.deepEqual(
    movers(LINES, periodOf("2026-02"), periodOf("2026-01"), 2).map((row) => row.change),
    [25050, -10000],
  );
});

test("text stays text in a CSV file", () => {
  assert.equal(
    csv(["a", "b", "c"], [{ a: "=1+1", b: 'x,"y"\n', c: "-12.50" }]),
    '\ufeffa,b,c\r\n\'=1+1,"x,""y""\n",-12.50\r\n',
  );
});

const FINDER = { date: "2026-01-05", amount: -10000, account: "Bank", nth: 0 };
const part = (target, amount = "") => ({ kind: "category", target, amount });

test("a split must leave something for its last part", () => {
  assert.equal(faultOf([part("A", "40"), part("B")], FINDER, {}), null);
  assert.match(faultOf([part("A", "100"), part("B")], FINDER, {}), /leave nothing/);
  assert.match(faultOf([part("A", "x"), part("B")], FINDER, {}), /an amount/);
  assert.match(faultOf([part("")], FINDER, { note: "" }), /Give a category/);
});

test("a draft is open until a run has all its lines", () => {
  const ids = ["one", "two"];
  const lines = linesOf([part("A", "40"), part("B")], FINDER, { note: "n" }, ["old"], () => ids.shift());
  assert.deepEqual(
    lines.map((each) => [each.amount, each.part, each.category, each.replaces]),
    [
      ["-100.00", "40.00", "A", "old"],
      ["-100.00", undefined, "B", "old"],
    ],
  );
  const open = (...applied) =>
    Object.keys(
      stillOpen({ key: { file: "corrections", lines } }, { corrections: applied.map((line_id) => ({ line_id })) }),
    );
  assert.deepEqual([open("one"), open("one", "two")], [["key"], []]);
});
