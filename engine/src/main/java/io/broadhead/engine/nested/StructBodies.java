package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.Arrays;
import java.util.List;

/// The functions that build structs or take them apart. Text and elements are borrowed, never copied.
final class StructBodies {
    private StructBodies() {}

    static void make(Vec[] fields, int count, Vec out, VectorBody.Failures failures) {
        for (int i = 0; i < out.fieldCount(); i++) {
            out.field(i).gather(fields[i], Vec.firstRows(count), count);
        }
    }

    static VectorBody field(int position) {
        return (arguments, count, out, _) -> out.gather(arguments[0].field(position), Vec.firstRows(count), count);
    }

    /// The arguments are a struct, some values, and the position of each of those in the result.
    static void withFields(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        Vec[] fields = new Vec[out.fieldCount()];
        for (int i = 0; i < arguments[0].fieldCount(); i++) {
            fields[i] = arguments[0].field(i);
        }
        int added = arguments.length / 2;
        for (int i = 1; i <= added; i++) {
            fields[arguments[added + i].ints()[0]] = arguments[i];
        }
        make(fields, count, out, failures);
        out.addNulls(arguments[0], count);
    }

    /// The body of `list_to_struct`.
    static VectorBody ofElements(DataType struct) {
        List<ElementPicker> pickers =
                Layout.children(struct).stream().map(ElementPicker::new).toList();
        long[] indices = new long[Batch.MAX_ROWS];
        return (arguments, count, out, _) -> {
            for (int i = 0; i < pickers.size(); i++) {
                Arrays.fill(indices, 0, count, i);
                pickers.get(i).pick(arguments[0], Vec.firstRows(count), indices, count, out.field(i));
            }
        };
    }
}
