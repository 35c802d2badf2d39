package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;

/// The conversions that are not casts.
final class ConversionFunctions {
    private static final Option BASE = new Option(
            "base", 10L, "an integer from 2 to 36", base -> (Long) base >= 2 && (Long) base <= 36, List.of());

    private ConversionFunctions() {}

    static List<ScalarFunction> all() {
        TypeRule held = TypeRule.common(
                "a value that is no list, struct, interval or decimal256",
                1,
                DataType.BOOLEAN,
                type -> !(type instanceof DataType.Nested
                        || type instanceof DataType.Decimal256
                        || type.equals(DataType.INTERVAL)));
        return List.of(
                ScalarFunction.ofWords(
                        "to_physical",
                        "A time's count, a decimal's unscaled value or an enum's code. Any other value stays.",
                        held.giving(ConversionFunctions::physical),
                        site -> site.value(0).words()),
                ScalarFunction.of(
                                "str_to_integer",
                                "The integer that an optional sign and digits spell. Other text raises if `strict`, and is else null.",
                                TextRules.STRING.giving(DataType.INT64),
                                ConversionFunctions::toInteger)
                        .options(BASE, Option.flag("strict", true))
                        .failing((_, operands) -> operands.getFirst() + " is no i64 in base " + operands.get(1)));
    }

    private static DataType physical(DataType type) {
        return switch (type) {
            case DataType.Days _ -> DataType.INT32;
            case DataType.Timestamp _, DataType.TimeOfDay _, DataType.Elapsed _ -> DataType.INT64;
            case DataType.Decimal decimal -> decimal.wide() ? DataType.decimal(decimal.precision(), 0) : DataType.INT64;
            case DataType.Categories _ -> DataType.UINT32;
            default -> type;
        };
    }

    private static Op toInteger(Site site) {
        Op value = TextCasts.parseInteger(site, site.value(0), (DataType.Int) site.type(), (int)
                site.options().integer(BASE.name()));
        if (!site.options().flag("strict")) {
            site.nullInsteadOfFailing();
        }
        return value;
    }
}
