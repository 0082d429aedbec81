// The whole view is in the address, so that Back, reload and a bookmark keep it.

export function parseView(hash) {
  const [, section, query] = /^#?([^?]*)\??(.*)$/.exec(hash);
  return { ...Object.fromEntries(new URLSearchParams(query)), section: section || "overview" };
}

export function address({ section, ...rest }) {
  const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value)).toString();
  return `#${section}${query && `?${query}`}`;
}

/** The entries behind a figure of some period. */
export const entriesOf = (view, period, filter) =>
  address({ section: "entries", person: view.person, period: period.key, ...filter });
