package io.broadhead.gpu.window;

import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Words;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.DeviceColumn;

/// A column whose values have one or two words, as `Numbers` in `window/numbers.h`.
record Numbers(DeviceColumn column) implements Argument {
    private enum Kind {
        SIGNED,
        UNSIGNED,
        FLOATS
    }

    @Override
    public void writeTo(Words words) {
        Kind kind = switch (column.type().decoded()) {
            case DataType.Floating _ -> Kind.FLOATS;
            case DataType.Bool _ -> Kind.UNSIGNED;
            case DataType.Int integer when !integer.signed() -> Kind.UNSIGNED;
            default -> Kind.SIGNED;
        };
        column.writeTo(words);
        words.word(kind.ordinal());
    }
}
