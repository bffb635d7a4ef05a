import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;

public class Orders {
    private static final ZoneId ROME = ZoneId.of("Europe/Rome");

    public Map<String, Object> onInsert(Map<String, Object> newValues, Map<String, Object> oldValues) {
        return transform(newValues);
    }

    public Map<String, Object> onUpdate(Map<String, Object> newValues, Map<String, Object> oldValues) {
        transform(oldValues);
        return transform(newValues);
    }

    public Map<String, Object> onDelete(Map<String, Object> newValues, Map<String, Object> oldValues) {
        return transform(newValues);
    }

    private static Map<String, Object> transform(Map<String, Object> row) {
        if (row.get("email") instanceof String email) {
            row.put("email", email.charAt(0) + "***" + email.substring(email.indexOf('@')));
        }
        LocalDate day = (LocalDate) row.get("order_date");
        LocalTime time = (LocalTime) row.get("order_time");
        row.put("ordered_at", ZonedDateTime.of(day, time == null ? LocalTime.MIN : time, ROME).toOffsetDateTime());
        row.put("net_amount", ((BigDecimal) row.get("amount")).subtract((BigDecimal) row.get("discount")));
        return row;
    }
}
