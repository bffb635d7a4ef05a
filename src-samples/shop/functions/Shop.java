package com.molo17.gluesync.collections;

import com.molo17.gluesync.commons.function.GsFunction;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A function gets null for a column that is null or absent, so each of these allows for it. */
public class Shop {

    @GsFunction(name = "compose_timestamp", description = "A local day and time as an instant in the given zone")
    public static OffsetDateTime composeTimestamp(LocalDate day, LocalTime time, String zone) {
        if (day == null) {
            return null;
        }
        return day.atTime(time == null ? LocalTime.MIDNIGHT : time).atZone(ZoneId.of(zone)).toOffsetDateTime();
    }

    @GsFunction(description = "An amount less its discount")
    public static BigDecimal net(BigDecimal amount, BigDecimal discount) {
        return amount == null || discount == null ? amount : amount.subtract(discount);
    }

    @GsFunction(description = "The first letter of each word")
    public static String initials(String name) {
        if (name == null) {
            return null;
        }
        return Arrays.stream(name.split("\\P{L}+"))
                .filter(word -> !word.isEmpty())
                .map(word -> Character.toString(word.codePointAt(0)))
                .collect(Collectors.joining());
    }
}
