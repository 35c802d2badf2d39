package io.broadhead.io.parquet.schema;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.expr.TimeUnit;

/// What the embedded Arrow schema says of the columns that are written. [DeclaredTypes] reads it back.
///
/// To declare more than is needed would only make some readers refuse the file, or miss a time zone. So a layout that
/// no reader restores is left out, and a UUID, JSON or an interval, which Parquet marks itself, is declared as it is
/// stored.
public final class ArrowDeclarations {
    private ArrowDeclarations() {}

    public static Schema of(Schema columns) {
        return Schema.of(
                columns.names(),
                columns.dtypes().stream().map(type -> declared(type, false)).toList());
    }

    /// @param inExtension an extension is restored only where it is declared with the values that are read
    private static DataType declared(DataType type, boolean inExtension) {
        return switch (type) {
            case Refined.Extension extension
            when type.equals(LeafTypes.UUID) || type.equals(LeafTypes.JSON) -> extension.base();
            case DataType.MonthDayNano _ when !inExtension -> DataType.fixedBinary(LeafTypes.INTERVAL_BYTES);
            case DataType.Dictionary dictionary -> {
                DataType values = declared(dictionary.base(), inExtension);
                yield values.equals(DataType.STRING) || values.equals(DataType.BINARY)
                        ? DataType.dictionary(values)
                        : values;
            }
            case Refined.Extension(String name, ByteString metadata, DataType storage) -> {
                DataType stored = declared(storage, true);
                yield new Refined.Extension(
                        name, metadata, stored instanceof Refined.Extension inner ? inner.base() : stored);
            }
            case Refined.FixedList list ->
                DataType.fixedList(declared(list.base().element(), inExtension), list.size());
            case Refined.FixedBinary(int width) when width > 0 -> type;
            case Refined.SizedDecimal _ -> type;
            case Refined.Named named
            when named == Refined.Named.FLOAT16 || named.base().equals(DataType.INTERVAL) -> type;
            case Refined refined -> declared(refined.base(), inExtension);
            case DataType.Nested nested ->
                nested.withChildren(nested.children().stream()
                        .map(child -> declared(child, inExtension))
                        .toList());
            case DataType.Timestamp(TimeUnit unit, String zone)
            when unit == TimeUnit.SECOND -> new DataType.Timestamp(TimeUnit.MILLISECOND, zone);
            case DataType.TimeOfDay(TimeUnit unit) when unit == TimeUnit.SECOND -> DataType.time(TimeUnit.MILLISECOND);
            default -> type;
        };
    }
}
