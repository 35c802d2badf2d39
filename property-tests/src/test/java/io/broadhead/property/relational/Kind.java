package io.broadhead.property.relational;

import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.property.generate.Dice;
import java.util.List;
import java.util.stream.Stream;

/// A family of types that can be compared with each other. A column's name begins with its kind's letter,
/// so that a plan stays well typed while it shrinks.
enum Kind {
    NUMBER("n"),
    STRING("s"),
    TIME("t"),
    BOOLEAN("b");

    private static final List<DataType> NUMBERS = List.of(
            DataType.INT8,
            DataType.INT16,
            DataType.INT32,
            DataType.INT32,
            DataType.INT64,
            DataType.INT64,
            DataType.INT64,
            DataType.UINT8,
            DataType.UINT32,
            DataType.UINT64,
            DataType.FLOAT32,
            DataType.FLOAT64,
            DataType.FLOAT64,
            DataType.decimal(12, 0),
            DataType.decimal(15, 2),
            DataType.decimal(30, 0),
            DataType.decimal(30, 1));

    private final String letter;

    Kind(String letter) {
        this.letter = letter;
    }

    static Kind of(String column) {
        return Stream.of(values())
                .filter(kind -> column.startsWith(kind.letter))
                .findFirst()
                .orElseThrow();
    }

    /// Number 0 is kept for keys with as many values as the tables have rows.
    String column(int number) {
        return letter + number;
    }

    static boolean isFine(String column) {
        return column.charAt(1) == '0';
    }

    /// Times with a zone do not meet those without, so a scenario has one or the other.
    DataType type(boolean zoned, Dice dice) {
        TimeUnit unit = dice.pick(List.of(TimeUnit.values()));
        DataType type = switch (this) {
            case NUMBER -> dice.pick(NUMBERS);
            case STRING -> DataType.STRING;
            case TIME ->
                zoned
                        ? DataType.timestamp(unit, dice.pick(List.of("UTC", "+05:30")))
                        : dice.oneIn(3) ? DataType.DATE : DataType.timestamp(unit);
            case BOOLEAN -> DataType.BOOLEAN;
        };
        return dice.oneIn(this == STRING ? 3 : 15) ? DataType.dictionary(type) : type;
    }
}
