package io.broadhead.engine.kernel;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.ElementCursor;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.nested.VectorBody;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Casts lists or structs by casting the values at their leaves, each with a kernel. The strict cast fails
/// a row where one of them fails, and `try_cast` makes only that leaf null.
final class NestedCast {
    private static final String LEAF = "leaf";

    private final DataType from;
    private final List<NestedCast> parts = new ArrayList<>();

    /// For each part of the result, where it lies in the source, or -1 if it is new and so has none of the `parts`.
    private final int[] sources;

    private final Term conversion;
    private final Evaluator evaluator;

    /// `cast` is nested or not.
    NestedCast(Term cast) {
        this.from =
                cast instanceof Term.Apply call ? call.arguments().getFirst().type() : cast.type();
        boolean nested = cast instanceof Term.Apply && Layout.of(cast.type()).isNested();
        this.conversion = cast;
        this.evaluator = Evaluator.deferringFailures(
                Schema.of(List.of(LEAF), List.of(from)), nested ? List.of() : List.of(cast));
        int count = nested && !from.decoded().equals(DataType.NULL)
                ? Layout.children(cast.type()).size()
                : 0;
        this.sources = IntStream.range(0, count)
                .map(part -> Casts.sourceOf((Term.Apply) cast, part))
                .toArray();
        for (int part = 0; part < count; part++) {
            if (sources[part] >= 0) {
                parts.add(new NestedCast(Casts.ofPart((Term.Apply) cast, part, LEAF)));
            }
        }
    }

    VectorBody newBody(MemoryBudget memory) {
        List<VectorBody> bodies =
                parts.stream().map(part -> part.newBody(memory)).toList();
        if (evaluator.size() > 0) {
            return leaves(evaluator.newResults(memory));
        }
        if (from.decoded().equals(DataType.NULL)) {
            return (arguments, count, out, _) -> out.addNulls(arguments[0], count);
        }
        if (Layout.stored(conversion.type()) instanceof DataType.ListOf(DataType element)) {
            VectorBody lists = lists(new ElementCursor(parts.getFirst().from), bodies.getFirst(), new Vec(element, 1));
            return (arguments, count, out, failures) -> {
                lists.apply(arguments, count, out, failures);
                refuseMisfits(count, out, failures);
            };
        }
        return (arguments, count, out, failures) -> {
            for (int part = 0, body = 0; part < sources.length; part++) {
                if (sources[part] < 0) {
                    IntStream.range(0, count).forEach(out.field(part)::setNull);
                } else {
                    bodies.get(body++)
                            .apply(new Vec[] {arguments[0].field(sources[part])}, count, out.field(part), failures);
                }
            }
            out.addNulls(arguments[0], count);
        };
    }

    /// Finds the lists that are not of a fixed list's size, or that lack a map's keys.
    private void refuseMisfits(int count, Vec out, VectorBody.Failures failures) {
        DataType to = Refined.core(conversion.type());
        for (int row = 0; row < count; row++) {
            int first = Vec.offset(out.longs()[row]);
            int length = Vec.length(out.longs()[row]);
            boolean present = !out.isNull(row);
            String flaw = switch (to) {
                case Refined.FixedList(var _, int size)
                when length != size && present -> "a list of " + length + " elements";
                case DataType.MapOf _
                when IntStream.range(first, first + length)
                        .anyMatch(out.elements().own().field(0)::isNull) -> "a list with a null key";
                default -> null;
            };
            if (flaw != null) {
                out.setNull(row);
                if (!((Term.Apply) conversion).is("try_cast")) {
                    failures.fail(row, () -> "cannot cast " + flaw + " from " + from + " to " + conversion.type());
                }
            }
        }
    }

    private VectorBody leaves(Evaluator.Results results) {
        Vec[] source = new Vec[1];
        Batch batch = new Batch(1, (_, _, _) -> source[0], row -> row);
        return (arguments, count, out, failures) -> {
            source[0] = arguments[0];
            batch.reset(count);
            results.compute(batch);
            out.gather(results.get(0), Vec.firstRows(count), count);
            results.reportFailures(0, (row, _) -> failures.fail(row, causeFor(source[0], row)));
        };
    }

    /// The leaf is copied, since the vector of elements has moved on by the time that a cause is asked for.
    private Supplier<String> causeFor(Vec leaves, int row) {
        Vec leaf = new Vec(from, 1);
        leaf.append(0, leaves, new int[] {row}, 1);
        return () -> requireNonNull(
                Lowering.forRow(conversion, _ -> Scalar.of(from, leaf.get(0))).cause());
    }

    private static VectorBody lists(ElementCursor cursor, VectorBody elementCast, Vec converted) {
        return (arguments, count, out, failures) -> {
            Vec lists = arguments[0];
            int at = out.elements().claim(ElementCursor.total(lists, null, count));
            for (int row = 0, next = at; row < count; next += Vec.length(lists.longs()[row++])) {
                out.longs()[row] = Vec.span(next, Vec.length(lists.longs()[row]));
            }
            for (cursor.start(lists, null, count); cursor.next(); at += cursor.size()) {
                converted.ensureCapacity(cursor.size());
                converted.clear();
                elementCast.apply(
                        new Vec[] {cursor.values()},
                        cursor.size(),
                        converted,
                        (element, cause) -> failures.fail(cursor.owners()[element], cause));
                out.elements().own().append(at, converted, Vec.firstRows(cursor.size()), cursor.size());
            }
            out.addNulls(lists, count);
        };
    }
}
