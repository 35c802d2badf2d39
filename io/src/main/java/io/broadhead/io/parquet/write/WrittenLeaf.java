package io.broadhead.io.parquet.write;

import io.broadhead.expr.ComputeException;
import io.broadhead.expr.DataType;
import io.broadhead.expr.grammar.Quoting;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// A column as the file stores it, and the way to its values from a column of the table.
///
/// @param column the position of the table's column
/// @param steps one for each list, struct and map's entry around the values, and a last one for the values
/// @param type the values' own, so perhaps refined
/// @param falsePositives the share that its Bloom filters may give, if it has any
record WrittenLeaf(
        int column,
        List<String> path,
        List<Step> steps,
        DataType type,
        SchemaElement element,
        OptionalDouble falsePositives) {
    /// One nested type, or the values.
    ///
    /// @param optional whether it may be null, which takes a definition level
    /// @param repeated whether it is a list, whose having an element takes another
    /// @param child the field that leads on
    record Step(boolean optional, boolean repeated, int child) {}

    /// The definition level of a value that is not null.
    int definition() {
        return (int) steps.stream().filter(Step::optional).count() + repetition();
    }

    /// How many lists lie around the values.
    int repetition() {
        return (int) steps.stream().filter(Step::repeated).count();
    }

    Type physical() {
        return element.type;
    }

    boolean isFloating() {
        return type.decoded() instanceof DataType.Floating;
    }

    /// Whether its stored values are spans of bytes. If not, they are little-endian words.
    boolean holdsBytes() {
        return physical() == Type.BYTE_ARRAY || (physical() == Type.FIXED_LEN_BYTE_ARRAY && !isFloating());
    }

    /// The bytes of a stored value, apart from those of a `BYTE_ARRAY`, which has so many for its length.
    int width() {
        return switch (physical()) {
            case BOOLEAN -> 1;
            case INT32, FLOAT, BYTE_ARRAY -> 4;
            case INT64, DOUBLE -> 8;
            case INT96, FIXED_LEN_BYTE_ARRAY -> element.type_length;
        };
    }

    /// The error for a value that Parquet cannot hold.
    ComputeException refusal(String value) {
        return new ComputeException("the column " + Quoting.quote(path.getFirst()) + " holds " + value);
    }
}
