package io.broadhead.engine.kernel;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.scalar.Lane;
import java.lang.foreign.MemorySegment;

/// How one element of a Java array holds a word.
public enum Cell {
    /// A Boolean as a byte of 0 or 1.
    MARK(byte[].class),
    /// A Boolean, a signed integer or the bits of an f32.
    INT(int[].class),
    UNSIGNED_INT(int[].class),
    /// An integer or the bits of an f64.
    LONG(long[].class),
    /// The same, in native memory.
    IN_PLACE(MemorySegment.class),
    /// The first half of a string's view, in native memory.
    HEAD(MemorySegment.class),
    /// The second half.
    TAIL(MemorySegment.class),
    /// The top half of a string's span.
    OFFSET(long[].class),
    /// The bottom half of a string's span.
    LENGTH(long[].class),
    /// The array in which a string lies.
    ARRAY(byte[][].class);

    private final Class<?> arrayType;

    Cell(Class<?> arrayType) {
        this.arrayType = arrayType;
    }

    Class<?> arrayType() {
        return arrayType;
    }

    /// The cell in which a [Vec] keeps a type other than str.
    static Cell of(DataType type) {
        if (!Layout.of(type).inInts()) {
            return LONG;
        }
        return type.decoded().equals(DataType.UINT32) ? UNSIGNED_INT : INT;
    }

    /// A cell that holds any value of a lane.
    static Cell holding(Lane lane) {
        return switch (lane) {
            case BOOL -> MARK;
            case I32, F32 -> INT;
            case I64, F64 -> LONG;
            case BYTES -> ARRAY;
            case OBJECT -> throw new IllegalArgumentException("a prepared object is the same for every row");
        };
    }
}
