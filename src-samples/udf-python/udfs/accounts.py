"""Masks account numbers, notes changes of balance, and keeps closed accounts."""


def on_insert(new_values):
    return masked(new_values)


def on_update(old_values, new_values):
    new_values["balance_changed"] = old_values.get("balance") != new_values.get("balance")
    return masked(new_values)


def on_delete(values):
    values["closed"] = True
    return values


def masked(row):
    if row.get("iban"):
        row["iban"] = "***" + row["iban"][-4:]
    return row
