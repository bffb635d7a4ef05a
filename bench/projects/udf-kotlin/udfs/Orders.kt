import java.math.BigDecimal
import java.time.LocalDate
import java.time.LocalTime
import java.time.ZoneId
import java.time.ZonedDateTime

typealias Row = MutableMap<String, Any?>

class Orders {
    private val rome = ZoneId.of("Europe/Rome")

    fun onInsert(newValues: Row, oldValues: Row): Row = transform(newValues)

    fun onUpdate(newValues: Row, oldValues: Row): Row {
        transform(oldValues)
        return transform(newValues)
    }

    fun onDelete(newValues: Row, oldValues: Row): Row = transform(newValues)

    private fun transform(row: Row): Row {
        (row["email"] as String?)?.let { row["email"] = "${it[0]}***${it.substring(it.indexOf('@'))}" }
        val time = row["order_time"] as LocalTime? ?: LocalTime.MIN
        row["ordered_at"] = ZonedDateTime.of(row["order_date"] as LocalDate, time, rome).toOffsetDateTime()
        row["net_amount"] = row["amount"] as BigDecimal - row["discount"] as BigDecimal
        return row
    }
}
