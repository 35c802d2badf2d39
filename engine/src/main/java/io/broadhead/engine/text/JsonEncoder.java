package io.broadhead.engine.text;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.function.Function;

/// Writes batches of one type's values as JSON, on one thread.
public interface JsonEncoder {
    /// The text of each row, which is valid until the next call. An empty span stands for `null`.
    TextBatch encode(Vec values, int count);

    /// The heap that it holds between batches, as far as it keeps count.
    default long heapBytes() {
        return 0;
    }

    /// Writes a struct, or a map whose keys are text, as an object, and a list or any other map as an array.
    ///
    /// @param leaves gives an encoder for each other type within `type`, or refuses it
    static JsonEncoder of(DataType type, Function<DataType, JsonEncoder> leaves) {
        return switch (type.decoded()) {
            case DataType.StructOf(Schema fields) ->
                new JsonObjects(
                        fields.names(),
                        fields.dtypes().stream().map(field -> of(field, leaves)).toList());
            case DataType.ListOf(DataType element) -> new JsonLists(of(element, leaves), null);
            case DataType.MapOf map ->
                map.key().decoded() instanceof DataType.Text
                        ? new JsonLists(of(map.value(), leaves), new JsonStrings())
                        : of(map.stored(), leaves);
            default -> leaves.apply(type.decoded());
        };
    }
}
