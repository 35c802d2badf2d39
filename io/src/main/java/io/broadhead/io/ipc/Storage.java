package io.broadhead.io.ipc;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;
import java.util.List;

/// How the buffers and children of an Arrow array hold a type.
sealed interface Storage {
    /// No buffer at all.
    record Nulls() implements Storage {}

    /// One buffer in the [Layout] that the type has in memory.
    record Direct(DataType type) implements Storage {}

    /// One buffer of values that [PackedValues] converts, each of `width` bytes.
    record Packed(DataType type, int width) implements Storage {}

    /// Offsets of `width` bytes, and the bytes that they cut up.
    record Offsets(int width) implements Storage {}

    /// String views, and any number of buffers of bytes.
    record Views() implements Storage {}

    /// Offsets of `width` bytes into a child, and as many sizes if the lists are views.
    record Lists(int width, boolean views) implements Storage {}

    /// A child with `size` elements for each row, null or not.
    record FixedLists(int size) implements Storage {}

    /// A child for each field.
    record Structs() implements Storage {}

    /// No validity, but type codes, offsets if it is dense, and a child for each variant.
    record Unions(DataType.UnionOf type) implements Storage {}

    /// No buffer, but a child for where runs end and one for their values.
    record Runs(Refined.RunEnds type) implements Storage {}

    /// Integers that refer to a dictionary of `values`.
    record Coded(DataType.Int indices, DataType values) implements Storage {}

    static Storage of(DataType type) {
        return switch (type) {
            case DataType.Nothing _ -> new Nulls();
            case DataType.Bool _,
                    DataType.Int _,
                    DataType.Floating _,
                    DataType.Days _,
                    DataType.Timestamp _,
                    DataType.Elapsed _ -> new Direct(type);
            case DataType.TimeOfDay(TimeUnit unit) -> unit.digits() > 3 ? new Direct(type) : new Packed(type, 4);
            case DataType.Decimal decimal -> decimal.wide() ? new Direct(type) : new Packed(type, 16);
            case Refined.SizedDecimal decimal ->
                decimal.bits() == 64 ? new Direct(type) : new Packed(type, decimal.bits() / 8);
            case DataType.Decimal256 _ -> new Packed(type, 32);
            case DataType.MonthDayNano _ -> new Packed(type, 16);
            case Refined.Named.FLOAT16 -> new Packed(type, 2);
            case Refined.Named.MONTHS -> new Packed(type, 4);
            case Refined.Named.DATE64 -> new Packed(type, 8);
            case Refined.Named.DAY_TIME -> new Packed(type, 8);
            case Refined.FixedBinary(int width) -> new Packed(type, width);
            case DataType.Text _, DataType.Binary _ -> new Offsets(4);
            case Refined.Named named ->
                named == Refined.Named.LARGE_STRING || named == Refined.Named.LARGE_BINARY
                        ? new Offsets(8)
                        : new Views();
            case DataType.ListOf _, DataType.MapOf _ -> new Lists(4, false);
            case Refined.ListLayout list -> new Lists(list.large() ? 8 : 4, list.views());
            case Refined.FixedList list -> new FixedLists(list.size());
            case DataType.StructOf _ -> new Structs();
            case DataType.UnionOf union -> new Unions(union);
            case Refined.RunEnds runs -> new Runs(runs);
            case DataType.Dictionary(DataType values, DataType.Int indices) -> new Coded(indices, values);
            case DataType.Categories categories -> {
                int count = categories.names().size();
                yield new Coded(
                        new DataType.Int(count < 1 << 8 ? 8 : count < 1 << 16 ? 16 : 32, false), DataType.STRING);
            }
            case Refined.Extension extension -> of(extension.base());
        };
    }

    /// The names and types of the children that Arrow gives a type.
    static Schema children(DataType type) {
        return switch (type) {
            case Refined.RunEnds runs -> Schema.of(List.of("run_ends", "values"), List.of(runs.ends(), runs.base()));
            case Refined refined -> children(refined.base());
            case DataType.ListOf list -> Schema.of(List.of("item"), list.children());
            case DataType.MapOf map -> Schema.of(List.of("entries"), map.children());
            case DataType.StructOf(Schema fields) -> fields;
            case DataType.UnionOf union -> union.variants();
            default -> Schema.of(List.of(), List.of());
        };
    }

    /// Whether the first buffer is a validity bitmap.
    default boolean hasValidity() {
        return !(this instanceof Nulls || this instanceof Unions || this instanceof Runs);
    }

    /// The least size of each buffer, the validity among them, of an array of so many rows. Views have more buffers.
    default List<Long> leastBytes(long rows) {
        long bounds = rows == 0 ? 0 : rows + 1;
        return switch (this) {
            case Nulls _, Runs _ -> List.of();
            case Direct(DataType type) -> List.of(0L, Layout.of(type).bytes(rows));
            case Coded coded -> List.of(0L, Layout.of(coded.indices).bytes(rows));
            case Packed packed -> List.of(0L, rows * packed.width);
            case Offsets(int width) -> List.of(0L, bounds * width, 0L);
            case Views _ -> List.of(0L, Layout.VIEW.bytes(rows));
            case Lists(int width, boolean views) ->
                views ? List.of(0L, rows * width, rows * width) : List.of(0L, bounds * width);
            case FixedLists _, Structs _ -> List.of(0L);
            case Unions(DataType.UnionOf type) -> type.dense() ? List.of(rows, 4 * rows) : List.of(rows);
        };
    }
}
