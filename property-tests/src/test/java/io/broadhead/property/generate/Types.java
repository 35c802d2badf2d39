package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.time.Resolution;
import java.util.List;

/// Draws types.
public final class Types {
    static final List<DataType> INTEGERS = List.of(
            DataType.INT8,
            DataType.INT16,
            DataType.INT32,
            DataType.INT64,
            DataType.UINT8,
            DataType.UINT16,
            DataType.UINT32,
            DataType.UINT64);

    private Types() {}

    public static DataType any(Dice dice) {
        DataType values = switch (dice.between(1, 14)) {
            case 1, 2 -> DataType.BOOLEAN;
            case 3, 4 -> DataType.STRING;
            case 5, 6 -> time(dice);
            default -> number(dice);
        };
        return dice.oneIn(values.equals(DataType.STRING) ? 3 : 12) ? DataType.dictionary(values) : values;
    }

    /// A type that most functions take beside `other`.
    public static DataType like(DataType other, Dice dice) {
        return switch (other.decoded()) {
            case DataType.Int _, DataType.Floating _, DataType.Decimal _ -> dice.oneIn(2) ? number(dice) : other;
            case DataType.Days _, DataType.Timestamp _ -> dice.oneIn(2) ? time(dice) : other;
            case DataType.TimeOfDay _, DataType.Elapsed _ -> Resolution.withUnit(other, Moments.unit(dice));
            default -> other.decoded();
        };
    }

    private static DataType number(Dice dice) {
        return switch (dice.between(1, 8)) {
            case 1 -> DataType.FLOAT32;
            case 2 -> DataType.FLOAT64;
            case 3, 4 -> decimal(dice);
            default -> dice.pick(INTEGERS);
        };
    }

    static DataType decimal(Dice dice) {
        int precision = dice.oneIn(2) ? dice.pick(List.of(9, 15, 18, 19, 38)) : dice.between(1, 38);
        return DataType.decimal(precision, dice.between(0, dice.oneIn(3) ? precision : Math.min(precision, 4)));
    }

    static DataType time(Dice dice) {
        TimeUnit unit = dice.pick(List.of(TimeUnit.values()));
        return switch (dice.between(1, 5)) {
            case 1, 2 -> DataType.DATE;
            case 3, 4 -> DataType.timestamp(unit);
            default -> DataType.timestamp(unit, dice.pick(List.of("UTC", "Europe/Berlin", "+05:30")));
        };
    }

    /// Whether [#any] draws types of this kind, which every verb of the oracle takes.
    static boolean isCommon(DataType type) {
        return !(type instanceof DataType.Nested
                || type instanceof DataType.Binary
                || type instanceof DataType.TimeOfDay
                || type instanceof DataType.Elapsed
                || type instanceof DataType.MonthDayNano);
    }
}
