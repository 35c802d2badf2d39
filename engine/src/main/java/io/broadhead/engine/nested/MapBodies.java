package io.broadhead.engine.nested;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Occurrence;
import java.util.Arrays;

/// The functions of one type of map.
record MapBodies(DataType.MapOf type, MemoryBudget memory) {
    static final int KEYS = 0;
    static final int VALUES = 1;

    static void keys(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        ListSpans.field(arguments[0], KEYS, count, out);
    }

    static void values(Vec[] arguments, int count, Vec out, VectorBody.Failures failures) {
        ListSpans.field(arguments[0], VALUES, count, out);
    }

    private static Vec listsOf(DataType element) {
        return new Vec(DataType.list(element), Batch.MAX_ROWS);
    }

    VectorBody containsKey() {
        ListMatches matches = new ListMatches(type.key());
        Vec keys = listsOf(type.key());
        VectorBody body = (arguments, count, out, _) ->
                matches.count(ListSpans.field(arguments[0], KEYS, count, keys), arguments[1], count, out);
        return body.holding(matches::heapBytes);
    }

    VectorBody lookup(Occurrence occurrence) {
        ListMatches matches = new ListMatches(type.key());
        Picks picks = new Picks(type.value(), memory);
        ElementPicker picker = new ElementPicker(type.value());
        Vec keys = listsOf(type.key());
        Vec values = listsOf(type.value());
        Vec all = listsOf(type.value());
        long[] indices = new long[Batch.MAX_ROWS];
        Arrays.fill(indices, occurrence == Occurrence.LAST ? -1 : 0);
        return picks.in((arguments, count, out, _) -> {
                    Vec found = occurrence == Occurrence.ALL ? out : all;
                    matches.find(ListSpans.field(arguments[0], KEYS, count, keys), arguments[1], count, picks, found);
                    picks.finish(
                            ListSpans.field(arguments[0], VALUES, count, values).elements(), found);
                    if (occurrence != Occurrence.ALL) {
                        picker.pick(all, Vec.firstRows(count), indices, count, out);
                        return;
                    }
                    for (int row = 0; row < count; row++) {
                        if (Vec.length(out.longs()[row]) == 0) {
                            out.setNull(row);
                        }
                    }
                })
                .holding(matches::heapBytes);
    }

    /// The body of `map_from_entries`.
    VectorBody fromEntries() {
        ElementCursor cursor = new ElementCursor(type.key());
        Vec keys = listsOf(type.key());
        return (arguments, count, out, failures) -> {
            out.gather(arguments[0], Vec.firstRows(count), count);
            refuseNulls(ListSpans.field(arguments[0], KEYS, count, keys), count, cursor, failures);
        };
    }

    private static void refuseNulls(Vec keys, int count, ElementCursor cursor, VectorBody.Failures failures) {
        for (cursor.start(keys, null, count); cursor.next(); ) {
            Vec values = cursor.values();
            for (int i = 0; values.validity() != null && i < cursor.size(); i++) {
                if (values.isNull(i)) {
                    failures.fail(cursor.owners()[i], () -> "a map cannot have a null key");
                }
            }
        }
    }

    /// The body of `make_map`.
    VectorBody make() {
        ElementCursor[] cursors = {new ElementCursor(type.key()), new ElementCursor(type.value())};
        int[] paired = new int[Batch.MAX_ROWS];
        return (arguments, count, out, failures) -> {
            refuseNulls(arguments[KEYS], count, cursors[KEYS], failures);
            int size = 0;
            for (int row = 0; row < count; row++) {
                int keys = Vec.length(arguments[KEYS].longs()[row]);
                int values = Vec.length(arguments[VALUES].longs()[row]);
                if (keys == values) {
                    paired[size++] = row;
                    out.longs()[row] = Vec.span(out.elements().claim(keys), keys);
                } else {
                    failures.fail(row, () -> "a map cannot have " + keys + " keys and " + values + " values");
                }
            }
            for (int part = KEYS; part <= VALUES; part++) {
                ElementCursor cursor = cursors[part];
                int at = 0;
                for (cursor.start(arguments[part], paired, size); cursor.next(); at += cursor.size()) {
                    out.elements()
                            .own()
                            .field(part)
                            .append(at, cursor.values(), Vec.firstRows(cursor.size()), cursor.size());
                }
            }
        };
    }
}
