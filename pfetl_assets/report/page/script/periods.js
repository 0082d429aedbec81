// A period's key is a month (2026-03), a year (2026), a financial year (fy2025) or "all".

const MONTHS = "January February March April May June July August September October November December".split(" ");

export function addMonths(month, count) {
  const number = Number(month.slice(0, 4)) * 12 + Number(month.slice(5, 7)) - 1 + count;
  return `${Math.floor(number / 12)}-${String((number % 12) + 1).padStart(2, "0")}`;
}

export const monthName = (month) => `${MONTHS[month.slice(5, 7) - 1]} ${month.slice(0, 4)}`;

export const shortMonth = (month) => `${MONTHS[month.slice(5, 7) - 1].slice(0, 3)} ${month.slice(0, 4)}`;

export const dayName = (day) => `${Number(day.slice(8))} ${shortMonth(day)}`;

export const financialYear = (month) => `fy${addMonths(month, -3).slice(0, 4)}`;

/** Its first and last months, its name, and how many months long it is. */
export function periodOf(key) {
  const spanning = (first, length, name) => ({ key, first, last: addMonths(first, length - 1), length, name });
  if (/^\d{4}-(0[1-9]|1[0-2])$/.test(key)) return spanning(key, 1, monthName(key));
  if (/^\d{4}$/.test(key)) return spanning(`${key}-01`, 12, key);
  if (/^fy\d{4}$/.test(key))
    return spanning(`${key.slice(2)}-04`, 12, `FY ${key.slice(2)}-${String(Number(key.slice(2)) + 1).slice(2)}`);
  return { key: "all", first: "0000-01", last: "9999-12", length: null, name: "All time" };
}

export const within = (period, month) => period.first <= month && month <= period.last;

/** What a period is compared with. A year that is still running is set against the same months of the last. */
export function earlierPeriods(period, latest) {
  if (period.length === 1) return [-1, -12].map((count) => periodOf(addMonths(period.first, count)));
  if (!period.length) return [];
  const before = periodOf(period.key.replace(/\d{4}/, (year) => year - 1));
  if (period.last <= latest) return [before];
  const last = addMonths(latest, -12);
  return [{ ...before, last, name: `${before.name} to ${shortMonth(last)}` }];
}

/** The keys on offer for some months, newest first. */
export function choices(months) {
  const distinct = (keys) => [...new Set(keys)].reverse();
  return {
    "Financial years": distinct(months.map(financialYear)),
    Years: distinct(months.map((month) => month.slice(0, 4))),
    Months: distinct(months),
  };
}
