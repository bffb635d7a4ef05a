import java.util.Map;
import java.util.Objects;

/** Masks account numbers, notes changes of balance, and keeps closed accounts. */
public class Accounts {

    public Map<String, Object> onInsert(Map<String, Object> newValues, Map<String, Object> oldValues) {
        return masked(newValues);
    }

    public Map<String, Object> onUpdate(Map<String, Object> newValues, Map<String, Object> oldValues) {
        newValues.put("balance_changed", !Objects.equals(oldValues.get("balance"), newValues.get("balance")));
        return masked(newValues);
    }

    public Map<String, Object> onDelete(Map<String, Object> newValues, Map<String, Object> oldValues) {
        newValues.put("closed", true);
        return newValues;
    }

    private static Map<String, Object> masked(Map<String, Object> row) {
        if (row.get("iban") instanceof String iban) {
            row.put("iban", "***" + iban.substring(Math.max(0, iban.length() - 4)));
        }
        return row;
    }
}
