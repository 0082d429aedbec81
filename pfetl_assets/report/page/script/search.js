// Filters and totals over lines. Money in is positive.

import { categoryName } from "#books";
import { parseAmount } from "#money";
import { periodOf } from "#periods";

export const FILTERS = [
  "text",
  "from",
  "to",
  "least",
  "most",
  "account",
  "category",
  "exactly",
  "named",
  "side",
  "payee",
  "question",
];

export const wordsOf = (line) => {
  line.words ??= [line.payee, line.narration, line.note, line.other, line.account].join("\n").toLowerCase();
  return line.words;
};

/** A category takes in its subcategories. */
const isUnder = (line, category) =>
  line.category !== null && (line.category === category || line.category.startsWith(`${category} / `));

/** As a budget names one: by either level or both, in any letter case. */
function isNamed(line, name) {
  const key = (text) => text.toLowerCase().replace(/\s/g, "");
  const path = key(categoryName(line.category ?? ""));
  return [path, ...path.split("/")].includes(key(name));
}

/** A word that is an amount finds that amount too. */
function hasWord(word) {
  const amount = parseAmount(word);
  return (line) => Math.abs(line.amount) === amount || wordsOf(line).includes(word);
}

export function matching(lines, filter) {
  const { first, last } = periodOf(filter.period);
  const [least, most] = [filter.least, filter.most].map((typed) => parseAmount(typed ?? ""));
  const tests = [
    (line) => first <= line.month && line.month <= last,
    filter.from && ((line) => line.date >= filter.from),
    filter.to && ((line) => line.date <= filter.to),
    least !== null && ((line) => Math.abs(line.amount) >= least),
    most !== null && ((line) => Math.abs(line.amount) <= most),
    filter.category && ((line) => isUnder(line, filter.category)),
    filter.exactly && ((line) => line.category === filter.exactly),
    filter.named && ((line) => isNamed(line, filter.named)),
    ...["account", "side", "question"].map((name) => filter[name] && ((line) => line[name] === filter[name])),
    filter.payee && ((line) => nameOf(line) === filter.payee),
    ...(filter.text ?? "").toLowerCase().split(/\s+/).filter(Boolean).map(hasWord),
  ];
  return tests.filter(Boolean).reduce((kept, test) => kept.filter(test), lines);
}

export const nameOf = (line) => line.payee ?? line.narration ?? categoryName(line.other);

/** Spending is positive here. */
export function totals(lines) {
  const sums = { income: 0, expense: 0, other: 0 };
  for (const line of lines) sums[line.side] += line.amount;
  return { ...sums, expense: 0 - sums.expense };
}

/** One side's total for each key, over some months. Spending is positive. */
export function totalsBy(keyOf, lines, side, { first, last }) {
  const sums = new Map();
  for (const line of lines) {
    if (line.side !== side || line.month < first || line.month > last) continue;
    const key = keyOf(line);
    sums.set(key, (sums.get(key) ?? 0) + (side === "expense" ? -line.amount : line.amount));
  }
  return sums;
}

export const categoryOf = (line) => line.category;

/** The spending categories that differ most between two periods. */
export function movers(lines, period, before, count) {
  const [now, then] = [period, before].map((months) => totalsBy(categoryOf, lines, "expense", months));
  return [...new Set([...now.keys(), ...then.keys()])]
    .map((category) => ({
      category,
      amount: now.get(category) ?? 0,
      change: (now.get(category) ?? 0) - (then.get(category) ?? 0),
    }))
    .filter((row) => row.change)
    .sort((one, two) => Math.abs(two.change) - Math.abs(one.change))
    .slice(0, count);
}
