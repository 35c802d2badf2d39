package io.broadhead.engine.column;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import java.util.List;

/// How a type's values lie in a [Chunk].
public enum Layout {
    /// A bitmap, least significant bit first.
    BIT(1),
    BYTE(8),
    SHORT(16),
    INT(32),
    /// 64-bit numbers, timestamps, times, durations, and decimals of up to 18 digits.
    LONG(64),
    /// Intervals and longer decimals, low word first.
    WIDE(128),
    /// Arrow's string views: a length and up to 12 bytes, or a length, 4 bytes, a buffer's index and an offset.
    VIEW(128),
    /// Arrow's list views: a 32-bit offset into a child, and a 32-bit size in a buffer of its own.
    LIST(32),
    /// No values of its own, and a child for each field.
    STRUCT(0);

    /// The longest string that lies within its view.
    public static final int INLINE_BYTES = 12;

    private final int bits;

    Layout(int bits) {
        this.bits = bits;
    }

    public static Layout of(DataType type) {
        return switch (type) {
            case DataType.Bool _, DataType.Nothing _ -> BIT;
            case DataType.Int(int bits, var _) -> bits == 8 ? BYTE : bits == 16 ? SHORT : bits == 32 ? INT : LONG;
            case DataType.Floating(int bits) -> bits == 32 ? INT : LONG;
            case DataType.Decimal decimal -> decimal.wide() ? WIDE : LONG;
            case DataType.Days _, DataType.Categories _ -> INT;
            case DataType.Timestamp _, DataType.TimeOfDay _, DataType.Elapsed _ -> LONG;
            case DataType.MonthDayNano _ -> WIDE;
            case DataType.Text _, DataType.Binary _, DataType.Decimal256 _ -> VIEW;
            case DataType.ListOf _, DataType.MapOf _ -> LIST;
            case DataType.StructOf _, DataType.UnionOf _ -> STRUCT;
            case Refined refined -> of(refined.base());
        };
    }

    /// The type whose storage a type has: without refinements, and a list for a map or a struct for a union.
    public static DataType stored(DataType type) {
        return type.decoded() instanceof DataType.Nested nested ? nested.stored() : type.decoded();
    }

    /// The types of a type's children in a [Chunk] or a [Vec].
    public static List<DataType> children(DataType type) {
        return type.decoded() instanceof DataType.Nested nested ? nested.children() : List.of();
    }

    /// The bytes that `rows` values take.
    public long bytes(long rows) {
        return Math.ceilDiv(rows * bits, 8);
    }

    /// Whether a [Vec] holds such values in its `ints`.
    public boolean inInts() {
        return bits <= 32 && !isNested();
    }

    public boolean isNested() {
        return this == LIST || this == STRUCT;
    }

    /// All ones if a string of this length lies outside its view, and else 0.
    public static int longMask(int length) {
        return (INLINE_BYTES - length) >> 31;
    }
}
