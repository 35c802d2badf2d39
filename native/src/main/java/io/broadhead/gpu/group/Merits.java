package io.broadhead.gpu.group;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;

/// How a type's values are ranked, as `Merits` in `group/merits.h`.
enum Merits {
    SIGNED,
    UNSIGNED,
    FLOAT32,
    FLOAT64,
    WIDE,
    BYTES;

    static Merits of(DataType type) {
        if (type.decoded() instanceof DataType.Floating(int bits)) {
            return bits == Float.SIZE ? FLOAT32 : FLOAT64;
        }
        return switch (Layout.of(type)) {
            case WIDE -> WIDE;
            case VIEW -> BYTES;
            default -> type.decoded().equals(DataType.UINT64) ? UNSIGNED : SIGNED;
        };
    }

    boolean fitsAWord() {
        return this != WIDE && this != BYTES;
    }

    String code() {
        return "MERITS_" + name();
    }
}
