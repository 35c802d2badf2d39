package io.broadhead.io.dataset;

import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A column whose value comes from a file's path, and so is the same on all its rows. Strings are codes of one
/// dictionary for all files.
final class PathColumn {
    private final DataType type;
    private final List<Scalar> values;
    private final int[] codes;
    private final Codebook entries;

    /// @param values one for each file
    PathColumn(DataType type, List<Scalar> values) {
        this.type = type;
        this.values = values;
        Map<Scalar, Integer> distinct = new LinkedHashMap<>();
        this.codes = values.stream()
                .mapToInt(value -> value.isNull() ? 0 : distinct.computeIfAbsent(value, _ -> distinct.size()))
                .toArray();
        Vec stored = new Vec(type, distinct.size());
        stored.clearText();
        distinct.forEach((value, code) -> stored.set(code, value.value()));
        this.entries = new Codebook(stored, distinct.size());
    }

    DataType type() {
        return type;
    }

    Scalar value(int file) {
        return values.get(file);
    }

    /// How many values it has besides null.
    int distinct() {
        return entries.size();
    }

    /// Gives the first rows of a vector the value of a file, which must not be null.
    Vec load(int file, int[] scratch, int count, Vec out) {
        Arrays.fill(scratch, 0, count, codes[file]);
        out.lookUp(entries, scratch, count);
        return out;
    }
}
