version: 1.0.0
dataset: w_Corrections
layer: silver
domain: household
grain: one row per line of the corrections files
description: "What the user says that single entries were."
publication_order: 1027
inputs: [bronze.r_Manual_Corrections]
external_logic: {entrypoint: "pfetl_assets.finance.books.corrections:correction_lines"}
include: [source_row]
model:
  fields:
    - {name: date, type: date, required: true, description: The entry's day.}
    - {name: amount, type: money, required: true, additivity: non_additive, description: The entry's whole amount.}
    - {name: is_signed, type: boolean, required: true, description: "Whether it was typed with a sign, and so finds only money in or only money out."}
    - {name: account, description: Part of its account's name.}
    - {name: contains, description: Part of its narration or payee.}
    - {name: nth, type: int, additivity: non_additive, description: "Which it is, of several that fit."}
    - {name: category, description: "What it was, as a category."}
    - {name: transfer_to, description: Or the account at its other end.}
    - {name: part, type: money, additivity: non_additive, description: How much of the entry the line is about.}
    - {name: payee, description: Its payee's name.}
    - {name: person, description: Whose income or expense it is.}
    - {name: note, description: The user's note.}
    - {name: line_id, required: true, description: "Its own, or one that follows from what it says."}
    - {name: replaces, description: "The ids of lines that it overrules, with spaces between."}
    - {name: _file, description: The file's path in the inbox.}
transformations:
  - filter: in_scope
  - deduplicate: {on: key}
quality:
  row_rules:
    - name: says_one_thing
      sql: category IS NULL OR transfer_to IS NULL
      category: validity
      message: It gives both a category and transfer_to. Keep one, or split the entry into two lines with part.
    - name: part_is_within_the_entry
      sql: part IS NULL OR (part <> 0 AND abs(part) <= abs(amount))
      category: validity
      message: part {part} is not a part of {amount}. Give the entry's whole amount under amount, and the share under part.
    - range: {field: nth, min: 1}
      category: validity
    - name: person_is_listed
      sql: is_listed
      category: integrity
      message: person "{person}" is not listed under [people] in pfetl.toml. Correct the name, or list it.
