/** Masks account numbers, notes changes of balance, and keeps closed accounts. */
class Accounts {

    fun onInsert(newValues: Map<String, Any?>, oldValues: Map<String, Any?>) = masked(newValues)

    fun onUpdate(newValues: Map<String, Any?>, oldValues: Map<String, Any?>) =
        masked(newValues) + ("balance_changed" to (oldValues["balance"] != newValues["balance"]))

    fun onDelete(newValues: Map<String, Any?>, oldValues: Map<String, Any?>) = newValues + ("closed" to true)

    private fun masked(row: Map<String, Any?>): Map<String, Any?> {
        val iban = row["iban"] as String? ?: return row
        return row + ("iban" to "***${iban.takeLast(4)}")
    }
}
