// The journal as lines that a person would list.
//
// Income or spending is one line, under the account that it went through. A transfer is a line in each account.

import { moneyIn } from "#money";
import { columnsOf, rowAt, rowsOf } from "#packing";
import { within } from "#periods";

const CATEGORY = /^(Income|Expense): /;

export const categoryName = (account) => account.replace(CATEGORY, "");

export class Books {
  constructor({ tables, ...about }) {
    Object.assign(this, about);
    this.money = moneyIn(about.currency);
    this.accounts = new Map(rowsOf(tables.accounts).map((row) => [row.account, row]));
    for (const name of ["months", "balances", "budgets"]) {
      this[name] = rowsOf(tables[name]).map((row) => ({ ...row, month: row.month.slice(0, 7) }));
    }
    this.corrections = rowsOf(tables.corrections);
    this.stated = rowsOf(tables.stated);
    this.postings = columnsOf(tables.postings);
    this.entries = columnsOf(tables.entries);
    this.finders = columnsOf(tables.finders);
    this.shares = tables.shares;
    this.byPerson = new Map([["", this.#lines()]]);
  }

  /** Oldest first. A person has their share of a joint account's. */
  linesOf(person = "") {
    if (!this.byPerson.has(person)) {
      const { posting, person: owner, part } = columnsOf(this.shares);
      const parts = new Map();
      posting.forEach((number, place) => {
        if (owner[place] === person) parts.set(number, part[place]);
      });
      const own = (line) =>
        parts.get(line.posting) === null
          ? line
          : { ...line, amount: parts.get(line.posting) * (line.category ? -1 : 1) };
      this.byPerson.set(
        person,
        this.linesOf()
          .filter((line) => parts.has(line.posting))
          .map(own),
      );
    }
    return this.byPerson.get(person);
  }

  monthsOf(person, period) {
    return this.months.filter((row) => row.person === (person || null) && (!period || within(period, row.month)));
  }

  /** The latest month with all its evidence, or else the latest. */
  get lastComplete() {
    const months = this.monthsOf("");
    return (months.findLast((row) => !row.is_provisional && row.income !== null) ?? months.at(-1)).month;
  }

  get realAccounts() {
    return [...this.accounts.values()]
      .filter(isReal)
      .map((row) => row.account)
      .sort();
  }

  keyOf(number) {
    return `${this.entries.date[number]}.${this.entries.tag[number]}`;
  }

  numberOf(key) {
    const { date, tag } = this.entries;
    const [day, own] = key.split(".");
    return tag.findIndex((each, number) => each === own && date[number] === day);
  }

  /** `rows` are those of its source rows that a correction can find: one, or both legs of a transfer. */
  entry(number) {
    const date = this.entries.date[number];
    const [postings, rows] = [[], []];
    for (let place = firstAtLeast(this.postings.number, number); this.postings.number[place] === number; place++) {
      const posting = rowAt(this.postings, place);
      const {
        posting: found,
        beyond,
        currency,
        ...finder
      } = rowAt(this.finders, firstAtLeast(this.finders.posting, place));
      postings.push(posting);
      if (found !== place) continue;
      const name = posting.payee ?? posting.narration ?? categoryName(posting.other_account);
      rows.push({
        key: `${this.keyOf(number)} ${finder.account}`,
        name,
        currency,
        finder: { ...finder, date, amount: posting.amount + beyond },
      });
    }
    const name = postings[0].payee ?? postings[0].narration ?? categoryName(postings[0].other_account);
    return { date, name, postings, rows };
  }

  #lines() {
    const { number, account, other_account: other, amount, flow, payee, narration, note } = this.postings;
    const months = new Map([...new Set(this.entries.date)].map((day) => [day, day.slice(0, 7)]));
    const lines = [];
    for (let posting = 0; posting < number.length; posting++) {
      const own = this.accounts.get(account[posting]);
      const isCategory = own.side === "income" || own.side === "expense";
      if (!isCategory && (!isReal(own) || flow[posting] === "income" || flow[posting] === "expense")) continue;
      const date = this.entries.date[number[posting]];
      lines.push({
        posting,
        entry: number[posting],
        date,
        month: months.get(date),
        side: isCategory ? own.side : "other",
        account: isCategory ? other[posting] : account[posting],
        category: isCategory ? account[posting] : null,
        other: isCategory ? account[posting] : other[posting],
        amount: isCategory ? -amount[posting] : amount[posting],
        payee: payee[posting],
        narration: narration[posting],
        note: note[posting],
        question: this.entries.question[number[posting]],
        words: null,
      });
    }
    return lines;
  }
}

const isReal = (account) => account.side === "asset" || account.side === "liability";

function firstAtLeast(sorted, wanted) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    [low, high] = sorted[middle] < wanted ? [middle + 1, high] : [low, middle];
  }
  return low;
}
