// Changes made in the page. They stay in the browser's storage until a run has taken them in.

import { COLUMNS, stillOpen } from "#corrections";
import { csv } from "#csv";
import { button, download, el } from "#dom";

export class Drafts {
  constructor(books, onChange) {
    this.storageKey = `pfetl drafts ${books.home}`;
    this.onChange = onChange;
    this.all = stillOpen(this.#stored(), books);
    localStorage.setItem(this.storageKey, JSON.stringify(this.all));
    // Another tab may have the same report open.
    addEventListener("storage", () => {
      this.all = this.#stored();
      onChange();
    });
  }

  /** By key, each with a `file`, its `lines` and a `title`. Null drops one. */
  change(drafts) {
    this.all = Object.fromEntries(Object.entries({ ...this.#stored(), ...drafts }).filter(([, draft]) => draft));
    localStorage.setItem(this.storageKey, JSON.stringify(this.all));
    this.onChange();
  }

  /** A file has every open change, so an earlier one that went astray loses nothing. A repeated line counts once. */
  save(file) {
    const own = Object.entries(this.all).filter(([, draft]) => draft.file === file);
    const stamp = new Date().toISOString().slice(0, 19).replaceAll(":", "");
    download(
      `${file} ${stamp}.csv`,
      csv(
        COLUMNS[file],
        own.flatMap(([, draft]) => draft.lines),
      ),
    );
    this.change(Object.fromEntries(own.map(([key, draft]) => [key, { ...draft, isSaved: true }])));
  }

  panel() {
    const drafts = Object.entries(this.all);
    if (!drafts.length) return "";
    const unsaved = drafts.filter(([, draft]) => !draft.isSaved).length;
    const title = unsaved ? `${unsaved} unsaved ${unsaved > 1 ? "changes" : "change"}` : "Saved, and waiting for a run";
    const files = [...new Set(drafts.map(([, draft]) => draft.file))];
    const item = ([key, draft]) =>
      el(
        "li",
        {},
        `${draft.title} `,
        button(draft.isSaved ? "Forget" : "Undo", () => this.change({ [key]: null })),
      );
    return el(
      "div",
      { class: "card notices stack" },
      el("details", {}, el("summary", {}, title), el("ul", {}, ...drafts.map(item))),
      el(
        "div",
        { class: "actions" },
        ...files.map((file) => button(`Save the ${file} file`, () => this.save(file), "main")),
        el(
          "span",
          { class: "note" },
          "Put it in the inbox, beside any that are there, and run pfetl. The figures change then.",
        ),
      ),
    );
  }

  #stored() {
    return JSON.parse(localStorage.getItem(this.storageKey)) ?? {};
  }
}
