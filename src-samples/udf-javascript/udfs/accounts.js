// Masks account numbers, notes changes of balance, and keeps closed accounts.

function onInsert(newValues) {
    return masked(newValues);
}

function onUpdate(oldValues, newValues) {
    newValues.balance_changed = oldValues.balance !== newValues.balance;
    return masked(newValues);
}

function onDelete(values) {
    values.closed = true;
    return values;
}

function masked(row) {
    return row.iban ? { ...row, iban: `***${row.iban.slice(-4)}` } : row;
}
