// Light or dark, kept across reloads. Paper is always light.

const KEY = "pfetl theme";
const PRINTED_SIZE = [660, 260];

export function watchTheme(redraw) {
  const root = document.documentElement;
  const set = (theme, size) => {
    root.dataset.theme = theme;
    redraw(size);
  };
  const chosen = () =>
    localStorage.getItem(KEY) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  document.getElementById("theme").addEventListener("click", () => {
    localStorage.setItem(KEY, chosen() === "dark" ? "light" : "dark");
    set(chosen());
  });
  addEventListener("beforeprint", () => {
    for (const folded of document.querySelectorAll("details:not(:has(form))")) folded.open = true;
    set("light", PRINTED_SIZE);
  });
  addEventListener("afterprint", () => set(chosen()));
  addEventListener("resize", () => redraw());
  root.dataset.theme = chosen();
}
