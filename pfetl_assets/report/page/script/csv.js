// As text.py guards the exports: it begins as a formula does, and is no plain number.
const FORMULA = /^\s*([=@]|[+-]([0-9.]*[^0-9.]|$))/;

function cell(value) {
  const text = String(value ?? "");
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** The mark at its start tells a spreadsheet that it is UTF-8. */
export function csv(columns, rows) {
  const lines = [columns, ...rows.map((row) => columns.map((name) => row[name]))];
  return `\ufeff${lines.map((cells) => cells.map(cell).join(",")).join("\r\n")}\r\n`;
}
