// Reads the compressed columns that report/payload.py writes.

export async function inflated(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

function column(packed) {
  if (Array.isArray(packed)) return packed;
  let number = 0;
  return packed.steps.map((step) => {
    number += step;
    return packed.values ? packed.values[number] : number;
  });
}

export const columnsOf = (table) =>
  Object.fromEntries(Object.entries(table).map(([name, packed]) => [name, column(packed)]));

export const rowAt = (columns, place) =>
  Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[place]]));

export function rowsOf(table) {
  const columns = columnsOf(table);
  return Object.values(columns)[0].map((_, place) => rowAt(columns, place));
}
