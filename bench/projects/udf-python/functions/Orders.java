package com.molo17.gluesync.collections;

import com.molo17.gluesync.commons.function.GsFunction;
import java.time.*;

public class Orders {

    @GsFunction(name = "placed_at")
    public static OffsetDateTime placedAt(LocalDate day, LocalTime time, String zone) {
        return ZonedDateTime.of(day, time == null ? LocalTime.MIN : time, ZoneId.of(zone)).toOffsetDateTime();
    }
}
