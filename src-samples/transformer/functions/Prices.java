package com.molo17.gluesync.collections;

import com.molo17.gluesync.commons.function.GsFunction;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;

public class Prices {

    @GsFunction(name = "with_tax", description = "Adds the price with tax, at the rate in the properties")
    public static Map<String, Object> withTax(Map<String, Object> row, Map<String, String> properties) {
        BigDecimal factor = BigDecimal.ONE.add(new BigDecimal(properties.get("rate")));
        BigDecimal price = (BigDecimal) row.get("price");
        row.put("gross", price == null ? null : price.multiply(factor).setScale(2, RoundingMode.HALF_EVEN));
        return row;
    }
}
