// The forms that mend entries, and that give a balance which the review queue asks for.

import { categoryName } from "#books";
import { faultOf, linesOf } from "#corrections";
import { all, button, el, field, note, select } from "#dom";
import { parseAmount, plain } from "#money";
import { dayName } from "#periods";

const KINDS = [
  ["category", "A category"],
  ["transfer_to", "A transfer with"],
];
const newId = () => `p${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
const valuesIn = (node) =>
  Object.fromEntries(all("input, select", node).map((input) => [input.name, input.value.trim()]));

/** What the category and account fields suggest. Any other name makes a new one. */
export function suggestions(books) {
  const list = (id, names) => el("datalist", { id }, ...[...new Set(names)].map((value) => el("option", { value })));
  return [list("category", books.categories.map(categoryName)), list("transfer_to", books.realAccounts)];
}

function partFields() {
  const target = el("input", { name: "target", list: "category", autocomplete: "off" });
  const kind = select("kind", KINDS);
  kind.addEventListener("change", () => target.setAttribute("list", kind.value));
  const amount = field("Amount", el("input", { name: "amount", inputmode: "decimal" }));
  amount.hidden = true;
  return el("div", { class: "fields" }, field("It is", kind), field("Category or account", target, "long"), amount);
}

/** `rows` are from `Books.entry`. A split's amounts are in its row's currency. */
export function mendForm(books, drafts, rows, onDone) {
  const parts = el("div", {}, partFields());
  const names = el(
    "div",
    { class: "fields" },
    field("Payee", el("input", { name: "payee" })),
    books.people.length &&
      field("Whose", select("person", [["", "Unchanged"], ...books.people.map((name) => [name, name])])),
    field("Note", el("input", { name: "note" })),
  );
  const fault = el("p", { class: "fault", role: "alert" });
  const split = () => {
    parts.lastChild.lastChild.hidden = false;
    parts.append(partFields());
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const said = [...parts.children].map(valuesIn);
    fault.textContent = faultOf(said, rows[0].finder, valuesIn(names));
    if (fault.textContent) return;
    drafts.change(Object.fromEntries(rows.map((row) => [row.key, draftOf(books, drafts, row, said, valuesIn(names))])));
    onDone?.();
  };
  const earlier = rows.length === 1 && drafts.all[rows[0].key];
  const actions = el(
    "div",
    { class: "actions" },
    el("button", { class: "main" }, "Keep the change"),
    rows.length === 1 && button("Split", split),
  );
  return el("form", { onsubmit }, earlier && note(`Waiting: ${earlier.title}`), parts, names, fault, actions);
}

/** New targets overrule every line that may be about the entry. A new name alone adds to them. */
function draftOf(books, drafts, { key, finder, name }, parts, names) {
  const waiting = drafts.all[key]?.lines ?? [];
  const published = books.corrections.filter(
    (line) => line.date === finder.date && Math.abs(line.amount) === Math.abs(finder.amount),
  );
  const earlier = [...published, ...waiting]
    .flatMap((line) => [line.line_id, ...(line.replaces?.split(" ") ?? [])])
    .filter(Boolean);
  const targets = parts.map((part) => part.target).filter(Boolean);
  const lines = linesOf(parts, finder, names, targets.length ? [...new Set(earlier)] : [], newId);
  const title = `${name}, ${dayName(finder.date)}: ${targets.join(" and ") || Object.values(names).filter(Boolean).join(", ")}`;
  return { file: "corrections", title, lines: [...waiting, ...lines] };
}

/** `cells` are the line that the queue suggests. Those in capitals are for the user to fill in. */
export function balanceForm(drafts, cells) {
  const patterns = { balance: "[0-9,]+(\\.[0-9]{1,2})?", rate: "[0-9.]+%?" };
  const input = ([name, text]) => {
    const isBlank = /^(OWED|RATE%|ITS [A-Z ]+)$/.test(text);
    const attributes = {
      name,
      required: true,
      type: name === "date" && "date",
      pattern: patterns[name],
      value: !isBlank && text,
    };
    return field(name === "rate" ? "Rate, % a year" : name[0].toUpperCase() + name.slice(1), el("input", attributes));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const line = valuesIn(event.target);
    line.balance = plain(parseAmount(line.balance));
    line.rate &&= `${Number.parseFloat(line.rate)}%`;
    const title = `${line.account}: ${line.balance} on ${dayName(line.date)}`;
    drafts.change({ [`${line.date} ${line.account}`]: { file: "balances", title, lines: [line] } });
  };
  return el("form", { class: "fields", onsubmit }, ...cells.map(input), el("button", {}, "Keep the answer"));
}
