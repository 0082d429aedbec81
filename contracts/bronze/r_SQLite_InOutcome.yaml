version: 1.0.0
dataset: r_SQLite_InOutcome
layer: bronze
domain: household
grain: one row per entry, and two per transfer, in the newest backup of each ledger
description: Money Manager's entries, deleted ones included.
publication_order: 108
extraction_attribute: inoutcome
sync_category: sqlite_source
materialization: {strategy: overwrite}
include: [bronze_provenance]
model:
  unknown_fields: keep
  fields:
    - {name: uid}
    - {name: do_type, description: "0 income, 1 expense, 3 transfer out, 4 transfer in, 7 balance raised, 8 balance lowered."}
    - {name: wdate, description: The local date that the user chose; it may carry a time.}
    - {name: zdate, description: The same moment in Unix milliseconds.}
    - {name: zmoney, description: The amount in the main currency.}
    - {name: in_zmoney, description: "The amount as typed, in the entry's currency."}
    - {name: amount_account, description: "The amount in the account's currency."}
    - {name: currency_uid}
    - {name: asset_uid}
    - {name: to_asset_uid, description: The other account of a transfer.}
    - {name: ctg_uid, description: The category; -4 is a balance correction.}
    - {name: zcontent, description: The note.}
    - {name: zdata, description: The longer description.}
    - {name: tx_uid_trans, description: Shared by the two legs of a transfer.}
    - {name: tx_uid_fee, description: Shared by a transfer and its fee.}
    - {name: is_del, description: "1 if deleted."}
    - {name: utime, description: "Last change, in Unix milliseconds."}
    - {name: card_divide_uid}
    - {name: card_divide_month_str}
    - {name: aid}
