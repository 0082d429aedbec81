// Amounts are whole paise, so that every sum is exact. Null is unknown.

export const UNKNOWN = "–";
const UNITS = {
  INR: [
    [1e9, " crore", " Cr"],
    [1e7, " lakh", " L"],
  ],
  other: [[1e8, " million", " M"]],
};

/** The formats of one currency. */
export function moneyIn(currency) {
  const isRupee = currency === "INR";
  const symbol = isRupee ? "₹" : `${currency} `;
  const units = UNITS[currency] ?? UNITS.other;
  const digits = [0, 1, 2].map(
    (places) =>
      new Intl.NumberFormat(isRupee ? "en-IN" : "en-US", {
        minimumFractionDigits: places,
        maximumFractionDigits: places,
      }),
  );
  const spelt = (value, places) => {
    const text = digits[places].format(Math.abs(value));
    return `${value < 0 && /[1-9]/.test(text) ? "-" : ""}${symbol}${text}`;
  };
  const whole = (paise) => (paise === null ? UNKNOWN : spelt(paise / 100, 0));
  const unitOf = (paise) => units.find(([size]) => Math.abs(paise) >= size);
  return {
    whole,
    exact: (paise) => (paise === null ? UNKNOWN : spelt(paise / 100, 2)),
    short(paise) {
      const unit = unitOf(paise);
      return unit ? spelt(paise / unit[0], 2) + unit[1] : whole(paise);
    },
    tick(paise) {
      const unit = unitOf(paise);
      return unit ? spelt(paise / unit[0], 2).replace(/\.?0+$/, "") + unit[2] : whole(paise);
    },
  };
}

/** What someone typed as an amount, without its sign; null if it is none. */
export function parseAmount(text) {
  const found = /^[+-]?(\d+)(?:\.(\d{0,2}))?$/.exec(text.replace(/[₹,\s]/g, ""));
  return found && Number(found[1]) * 100 + Number((found[2] ?? "").padEnd(2, "0"));
}

/** As a file has it: -1234.50. */
export const plain = (paise) => (paise / 100).toFixed(2);

/** Unknown if any part is. */
export const sum = (amounts) => (amounts.includes(null) ? null : amounts.reduce((total, amount) => total + amount, 0));

export const less = (amount, other) => (amount === null || other === null ? null : amount - other);

export const share = (part, whole) => (part !== null && whole > 0 ? part / whole : null);

export const percent = (ratio) => (ratio === null ? UNKNOWN : `${(ratio * 100).toFixed(1)}%`);
