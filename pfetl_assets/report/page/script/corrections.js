// Turns what someone says of an entry into lines of a corrections file.

import { parseAmount, plain } from "#money";

export const COLUMNS = {
  corrections: "date amount account nth category transfer_to part payee person note line_id replaces".split(" "),
  balances: "date account balance kind rate".split(" "),
};

/** Why these parts cannot be, or null. Each has a `kind` of category or transfer_to, a `target` and an `amount`. */
export function faultOf(parts, finder, names) {
  const [last, ...split] = parts.toReversed();
  if (!split.length) return last.target || Object.values(names).some(Boolean) ? null : "Give a category or an account.";
  if (parts.some((part) => !part.target)) return "Give each part a category or an account.";
  const amounts = split.map((part) => parseAmount(part.amount));
  if (amounts.some((amount) => !amount)) return "Give each part but the last an amount, such as 1250.50.";
  const total = amounts.reduce((sum, amount) => sum + amount);
  return total < Math.abs(finder.amount) ? null : "The parts leave nothing for the last one. Lower an amount.";
}

/** The last part takes the rest. `earlier` are the ids of lines that may be about this entry, which these overrule. */
export function linesOf(parts, finder, names, earlier, newId) {
  return parts.map((part, place) => ({
    ...finder,
    amount: `${finder.amount > 0 ? "+" : ""}${plain(finder.amount)}`,
    nth: finder.nth || null,
    [part.kind]: part.target,
    ...(place < parts.length - 1 ? { part: plain(parseAmount(part.amount)) } : names),
    line_id: newId(),
    replaces: earlier.join(" "),
  }));
}

/** Those that a run has taken in are done with. */
export function stillOpen(drafts, books) {
  const applied = new Set(books.corrections.map((line) => line.line_id));
  const isStated = (line) =>
    books.stated.some((row) => row.date === line.date && row.account.toLowerCase() === line.account.toLowerCase());
  const isDone = ({ file, lines, isSaved }) =>
    file === "balances" ? isSaved && lines.every(isStated) : lines.every((line) => applied.has(line.line_id));
  return Object.fromEntries(Object.entries(drafts).filter(([, draft]) => !isDone(draft)));
}
