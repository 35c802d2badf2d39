package io.broadhead.io.parquet.column;

import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.Unreadable;
import io.broadhead.io.parquet.schema.Leaf;
import io.broadhead.io.parquet.schema.Levels;
import io.broadhead.io.parquet.schema.Shape;
import io.broadhead.io.rows.Validation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// Builds one part of a nested vector from the levels of the leaves below it.
///
/// Every leaf repeats the outline of all that lies around it. The first leaf of a part supplies it, and the others must
/// agree.
final class Assembler {
    private final Shape shape;
    private final Vec out;
    private final List<Assembler> parts = new ArrayList<>();
    private final List<Vec> unread = new ArrayList<>();
    private final LeafReader outline;

    /// `newReader` makes the reader of each leaf, which fills the given vector.
    Assembler(Shape shape, Vec out, BiFunction<Leaf, Vec, LeafReader> newReader) {
        this.shape = shape;
        this.out = out;
        if (shape instanceof Shape.Lists lists) {
            parts.add(new Assembler(lists.element(), out.elements().own(), newReader));
        } else if (shape instanceof Shape.Structs structs && out.type() instanceof DataType.StructOf(Schema fields)) {
            for (int i = 0; i < fields.size(); i++) {
                if (structs.fields().get(fields.names().get(i)) instanceof Shape field) {
                    parts.add(new Assembler(field, out.field(i), newReader));
                } else {
                    unread.add(out.field(i));
                }
            }
        }
        this.outline = shape instanceof Leaf leaf ? newReader.apply(leaf, out) : parts.getFirst().outline;
    }

    /// Completes the `count` values that the leaves have just read.
    void assemble(int count) {
        switch (shape) {
            case Leaf _ -> {
                if (outline.values() < count) {
                    markNulls(count);
                    NullSpreader.spread(out, count, outline.values());
                }
            }
            case Shape.Lists _ -> assembleLists(count);
            case Shape.Structs _ -> {
                markNulls(count);
                for (Assembler field : parts) {
                    checkAgrees(field.outline);
                    field.assemble(count);
                }
                unread.forEach(Assembler::leaveNull);
            }
        }
    }

    /// Nothing writes to such a vector, so its marks and values are all zeros.
    private static void leaveNull(Vec vec) {
        var _ = vec.allowNulls();
        for (int i = 0; i < vec.fieldCount(); i++) {
            leaveNull(vec.field(i));
        }
    }

    private void markNulls(int count) {
        Levels levels = shape.levels();
        if (!levels.isNullable()) {
            return;
        }
        int[] repetitions = outline.repetitions();
        int[] definitions = outline.definitions();
        int repetition = levels.repetition();
        int existence = levels.existence();
        int definition = levels.definition();
        byte[] marks = out.allowNulls();
        for (int entry = 0, row = 0; row < count; entry++) {
            marks[row] = (byte) (definitions[entry] >= definition ? 1 : 0);
            row += starts(repetitions[entry], definitions[entry], repetition, existence);
        }
        if (!Bitmaps.hasZero(marks, count)) {
            out.noNulls();
        }
    }

    /// 1 if an entry starts a value or a null at a depth with these levels, and else 0.
    private static int starts(int repetition, int definition, int mostRepetition, int leastDefinition) {
        return ~((mostRepetition - repetition) | (definition - leastDefinition)) >>> 31;
    }

    private void assembleLists(int count) {
        markNulls(count);
        int total = findStarts(count);
        long[] spans = out.longs();
        for (int row = 0; row < count; row++) {
            int length = (row + 1 < count ? (int) spans[row + 1] : total) - (int) spans[row];
            spans[row] = length == 0 ? 0 : Vec.span((int) spans[row], length);
        }
        var _ = out.elements().claim(total);
        parts.getFirst().assemble(total);
        if (Refined.core(shape.type()) instanceof Refined.FixedList fixed
                && !IntStream.range(0, count)
                        .allMatch(row -> out.isNull(row) || Vec.length(spans[row]) == fixed.size())) {
            throw Validation.misfit(fixed);
        }
        if (out.type() instanceof DataType.MapOf
                && out.elements().own().field(0).validity() instanceof byte[] keys) {
            Unreadable.check(!Bitmaps.hasZero(keys, total), "a map's key is null");
        }
    }

    /// Leaves in each list's row how many elements come before it, and gives how many there are in all.
    private int findStarts(int count) {
        Levels levels = shape.levels();
        int[] repetitions = outline.repetitions();
        int[] definitions = outline.definitions();
        int repetition = levels.repetition();
        int existence = levels.existence();
        int definition = levels.definition();
        long[] before = out.longs();
        int total = 0;
        for (int entry = 0, row = 0, entries = outline.entries(); entry < entries; entry++) {
            if (row < count) {
                before[row] = total;
            }
            row += starts(repetitions[entry], definitions[entry], repetition, existence);
            total += starts(repetitions[entry], definitions[entry], repetition + 1, definition + 1);
        }
        return total;
    }

    /// Leaves that disagreed would put one row's field beside another's.
    private void checkAgrees(LeafReader other) {
        Levels levels = shape.levels();
        if (other.equals(outline) || levels.definition() == 0) {
            return;
        }
        int ours = 0;
        int theirs = 0;
        while (ours < outline.entries() && theirs < other.entries() && seen(outline, ours) == seen(other, theirs)) {
            ours = nextStart(outline, ours);
            theirs = nextStart(other, theirs);
        }
        Unreadable.check(
                ours == outline.entries() && theirs == other.entries(), "the fields of a struct have different rows");
    }

    /// An entry's levels, as far as they concern this part and what lies around it.
    private int seen(LeafReader leaf, int entry) {
        return leaf.repetitions()[entry] << Short.SIZE
                | Math.min(leaf.definitions()[entry], shape.levels().definition());
    }

    private int nextStart(LeafReader leaf, int entry) {
        int next = entry + 1;
        while (next < leaf.entries()
                && leaf.repetitions()[next] > shape.levels().repetition()) {
            next++;
        }
        return next;
    }
}
