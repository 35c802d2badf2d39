package io.broadhead.expr.scalar;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import java.util.List;

/// The machine type of an [Op].
public enum Lane {
    BOOL(boolean.class),
    /// Offsets, lengths and small constants. A column's integers are always [#I64].
    I32(int.class),
    I64(long.class),
    F32(float.class),
    F64(double.class),
    /// The array in which a string lies.
    BYTES(byte[].class),
    /// What was prepared once from a literal or a type, such as a compiled pattern. Only the CPU can use it.
    OBJECT(Object.class);

    private final Class<?> javaType;

    Lane(Class<?> javaType) {
        this.javaType = javaType;
    }

    public Class<?> javaType() {
        return javaType;
    }

    public static Lane of(Class<?> javaType) {
        for (Lane lane : values()) {
            if (lane.javaType == javaType) {
                return lane;
            }
        }
        throw new IllegalArgumentException("no lane holds a " + javaType);
    }

    /// The lanes of a value's words.
    public static List<Lane> of(DataType type) {
        return switch (type) {
            case DataType.Bool _, DataType.Nothing _ -> List.of(BOOL);
            case DataType.Floating(int bits) -> List.of(bits == 32 ? F32 : F64);
            case DataType.Decimal decimal -> decimal.wide() ? List.of(I64, I64) : List.of(I64);
            case DataType.Int _,
                    DataType.Days _,
                    DataType.Timestamp _,
                    DataType.TimeOfDay _,
                    DataType.Elapsed _,
                    DataType.Categories _ -> List.of(I64);
            case DataType.MonthDayNano _ -> List.of(I64, I64);
            case DataType.Text _, DataType.Binary _, DataType.Decimal256 _ -> List.of(BYTES, I32, I32);
            case Refined refined -> of(refined.base());
            // The word is the number of the kernel's input that holds the value, so choosing a word chooses a value.
            case DataType.Nested _ -> List.of(I64);
        };
    }

    /// The boxed primitive with these bits.
    public Object fromBits(long bits) {
        return switch (this) {
            case BOOL -> Boolean.valueOf(bits != 0);
            case I32 -> Integer.valueOf((int) bits);
            case I64 -> Long.valueOf(bits);
            case F32 -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case F64 -> Double.valueOf(Double.longBitsToDouble(bits));
            case BYTES, OBJECT -> throw new IllegalArgumentException("a reference has no bits");
        };
    }

    /// The bits of a boxed primitive.
    public static long bits(Object primitive) {
        return Words.low(DataType.INT64, primitive);
    }
}
