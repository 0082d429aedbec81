// One entry: its postings, its reason, its statement row, and the form that mends it.

import { button, card, el, figure, note, table } from "#dom";
import { mendForm } from "#mending";
import { moneyIn } from "#money";
import { columnsOf, inflated, rowAt } from "#packing";
import { dayName } from "#periods";

const PAGE = 100_000; // a row of a PDF is numbered by its page times this, plus its line
const AS_NARRATION = "\0";
const FIXED = "This entry comes from a ledger's transfer, a trade or a stated balance. Mend it in that file.";
let sources;

export async function entryDetails(books, drafts, key, close) {
  const number = books.numberOf(key);
  const heading = (title) => el("div", { class: "heading" }, el("h2", {}, title), button("Close", close));
  if (number < 0) return [heading("This entry is no longer in the books")];
  const entry = books.entry(number);
  const postings = entry.postings.map((posting) => [posting.account, figure(posting.amount, books.money.exact)]);
  const said = (name) => [...new Set(entry.postings.map((posting) => posting[name]))].filter(Boolean);
  sources ??= inflated("rows").then((text) => JSON.parse(text).map(columnsOf));
  const tables = await sources;
  return [
    heading(`${entry.name}, ${dayName(entry.date)}`),
    card("Postings", table(["Account", "Debit or credit"], postings)),
    card("Why", ...[...said("reason"), ...said("note")].map((text) => el("p", {}, text))),
    ...said("row").flatMap((row) =>
      sourceRow(
        tables,
        entry.postings.find((posting) => posting.row === row),
      ),
    ),
    ...entry.rows.map((row) =>
      card(
        `Mend ${moneyIn(row.currency).exact(row.finder.amount)} in ${row.finder.account}`,
        mendForm(books, drafts, [row], close),
      ),
    ),
    ...(entry.rows.length ? [] : [note(FIXED)]),
  ];
}

function sourceRow(tables, posting) {
  const columns = tables.find((each) => each._row.includes(posting.row));
  if (!columns) return [];
  const {
    _row,
    _file: file,
    _sheet: sheet,
    _source_row: number,
    ...cells
  } = rowAt(columns, columns._row.indexOf(posting.row));
  const isPage = number > PAGE && sheet?.startsWith("page");
  const place = isPage ? [sheet, `line ${number % PAGE}`] : [sheet && `sheet ${sheet}`, number && `row ${number}`];
  const pairs = Object.entries(cells)
    .filter(([, text]) => text)
    .flatMap(([name, text]) => [el("dt", {}, name), el("dd", {}, text === AS_NARRATION ? posting.narration : text)]);
  return [card([file, ...place].filter(Boolean).join(", "), el("dl", { class: "cells" }, ...pairs))];
}
