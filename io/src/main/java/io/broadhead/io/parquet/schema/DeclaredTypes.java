package io.broadhead.io.parquet.schema;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import org.jspecify.annotations.Nullable;

/// Adds to a Parquet type what only the embedded Arrow schema records. A declaration that does not match the stored
/// values is ignored.
///
/// The width of offsets and indices and the use of views are not restored. They say how the writer held its values,
/// and Polars would make every string a large one.
final class DeclaredTypes {
    private DeclaredTypes() {}

    /// `type` has its children refined already.
    static DataType refine(DataType type, @Nullable DataType declared) {
        if (declared == null) {
            return type;
        }
        return switch (declared) {
            case Refined.Extension(String name, ByteString metadata, DataType storage) -> {
                DataType refined = refine(Refined.core(type), storage);
                yield Refined.erased(refined).equals(Refined.erased(storage))
                        ? new Refined.Extension(name, metadata, refined)
                        : refined;
            }
            case DataType.Categories _ when type.equals(DataType.STRING) -> declared;
            case DataType.Dictionary _
            when type.equals(DataType.STRING) || type.equals(DataType.BINARY) -> DataType.dictionary(type);
            case DataType.Elapsed _ when type.equals(DataType.INT64) -> declared;
            case Refined.SizedDecimal decimal when decimal.base().equals(type) -> declared;
            case Refined.Named named
            when type.equals(DataType.INTERVAL) && named.base().equals(type) -> declared;
            case Refined.FixedList list
            when type instanceof DataType.ListOf stored -> new Refined.FixedList(stored, list.size());
            case Refined refined -> refine(type, refined.base());
            case DataType.Timestamp(var _, String zone)
            when zone != null && type instanceof DataType.Timestamp stored && stored.zone() != null ->
                DataType.timestamp(stored.unit(), zone);
            default -> type;
        };
    }

    /// The declared type of a list's elements, or of a map's entries.
    static @Nullable DataType element(@Nullable DataType declared) {
        return declared != null && Layout.stored(declared) instanceof DataType.ListOf(DataType element)
                ? element
                : null;
    }

    /// The declared type of a struct's field. Names may differ, as those of a map's parts do.
    static @Nullable DataType field(@Nullable DataType declared, int position, int fields) {
        return declared != null
                        && declared.decoded() instanceof DataType.StructOf struct
                        && struct.children().size() == fields
                ? struct.children().get(position)
                : null;
    }
}
