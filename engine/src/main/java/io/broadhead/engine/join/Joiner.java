package io.broadhead.engine.join;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.filter.Filter;
import io.broadhead.engine.filter.JoinFilter;
import io.broadhead.engine.pipeline.Meter;
import io.broadhead.engine.pipeline.Operator;
import io.broadhead.engine.pipeline.Pipeline;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.typed.Term;
import io.broadhead.lazy.step.JoinKey;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A [JoinStep] whose held input has been read and indexed.
public final class Joiner {
    private final JoinStep step;
    private final Sides sides;
    private final Context context;
    private final List<Term> probeKeys;
    private final @Nullable HeldKeys keys;
    private final @Nullable Filter conditions;

    /// @param probes about how many rows will probe
    /// @param context its budget must stay open until the join's rows have all been read
    public Joiner(JoinStep step, Table held, long probes, Context context) {
        this.step = step;
        this.sides = new Sides(
                new HeldRows(held, probes, context.memory()),
                (step.buildsLeft() ? step.right() : step.left()).schema(),
                step.buildsLeft());
        this.context = context;
        List<JoinKey> probeFirst = (step.buildsLeft() ? step.swapped() : step).keys();
        this.probeKeys = probeFirst.stream().map(JoinKey::left).toList();
        this.keys = probeKeys.isEmpty()
                ? null
                : new HeldKeys(held, probeFirst.stream().map(JoinKey::right).toList(), probes, context);
        this.conditions = step.conditions().isEmpty()
                ? null
                : new Filter(step.pairSchema(), step.conditions(), List.of(), context.simd());
    }

    /// Whether a probing row with no match is in the result.
    public boolean keepsUnmatchedProbes() {
        return step.buildsLeft()
                ? step.kind().keepsUnmatchedRight()
                : step.kind().keepsUnmatchedLeft();
    }

    /// Filters that pass every probing row which adds to the result.
    public List<JoinFilter> filters() {
        List<JoinFilter> filters = new ArrayList<>();
        for (int k = 0; keys != null && !keepsUnmatchedProbes() && k < probeKeys.size(); k++) {
            if (sameWords(probeKeys.get(k)) instanceof Term.Column column) {
                keys.test(k)
                        .ifPresent(test -> filters.add(new JoinFilter(column.name(), test, false).below(probeKeys)));
            }
        }
        return filters;
    }

    /// Looks through a cast from one integer type to another, which changes no value unless it has options.
    private static Term sameWords(Term key) {
        return key instanceof Term.Apply cast
                        && Casts.isCast(cast.function())
                        && cast.arguments().size() == 1
                        && key.type() instanceof DataType.Int
                        && cast.arguments().getFirst().type() instanceof DataType.Int from
                        && WordReader.reads(from)
                ? cast.arguments().getFirst()
                : key;
    }

    /// The join's rows, given the probing ones.
    public Pipeline rows(Pipeline probe, Meter meter) {
        if (!step.kind().givesPairs()) {
            boolean wanted = step.kind() == JoinStep.Kind.SEMI;
            return step.buildsLeft()
                    ? heldRows(matchedHeld(probe, meter), wanted, meter)
                    : probe.through(meter.time(() -> probingRows(wanted)), meter);
        }
        boolean keepsUnmatchedHeld = step.buildsLeft()
                ? step.kind().keepsUnmatchedLeft()
                : step.kind().keepsUnmatchedRight();
        byte[] marks = keepsUnmatchedHeld ? newMarks(sides.held().rows()) : null;
        Pipeline paired = meter.time(() -> pairs(probe, marks, meter));
        if (marks == null) {
            return paired;
        }
        Schema schema = step.schema();
        Table matched = paired.collect(schema, Long.MAX_VALUE, meter);
        Schema held = sides.held().table().schema();
        List<Term> padded = Output.all(schema).stream()
                .map(column -> held.contains(column.name())
                        ? column.term()
                        : new Term.Constant(Scalar.of(column.term().type(), null)))
                .toList();
        Table unmatched =
                heldRows(marks, false, new Meter()).project(held, padded, meter).collect(schema, Long.MAX_VALUE, meter);
        return Pipeline.over(Table.concat(schema, List.of(matched, unmatched)), context);
    }

    private Pipeline pairs(Pipeline probe, byte @Nullable [] marks, Meter meter) {
        Matching matching = matching();
        boolean pads = keepsUnmatchedProbes();
        if (!(matching instanceof Matching.Single(Supplier<Lookup> rows))
                || (conditions != null && step.kind() != JoinStep.Kind.INNER)) {
            return probe.through(next -> new PairProber(matches(matching), sides, pads, marks, next), meter);
        }
        Operator prober = next -> {
            UnaryOperator<Batch> tested =
                    conditions == null ? UnaryOperator.identity() : conditions.newWorker(context.memory());
            return new LookupProber(
                    marks == null ? rows.get() : marking(rows.get(), marks),
                    pads ? LookupProber.Keeps.ALL_PAIRS : LookupProber.Keeps.MATCHED_PAIRS,
                    sides,
                    context.simd(),
                    batch -> next.test(tested.apply(batch)));
        };
        return pads ? probe.rowForRow(prober, sides.probeOrigins(), meter) : probe.through(prober, meter);
    }

    private Operator probingRows(boolean matched) {
        Supplier<Lookup> found =
                keys != null && conditions == null ? keys.lookups(sides.probe(), probeKeys) : anyMatch(matching());
        return next -> new LookupProber(
                found.get(),
                matched ? LookupProber.Keeps.MATCHED_ROWS : LookupProber.Keeps.UNMATCHED_ROWS,
                sides,
                context.simd(),
                next);
    }

    private Supplier<Lookup> anyMatch(Matching matching) {
        return () -> matches(matching)::any;
    }

    /// Runs all probing rows, and marks the held rows that match any.
    private byte[] matchedHeld(Pipeline probe, Meter meter) {
        byte[] marks = newMarks(sides.held().rows());
        if (keys == null || conditions != null) {
            Matching matching = meter.time(this::matching);
            probe.drive(
                    _ -> {
                        Matches matches = matches(matching);
                        return batch -> matches.all(batch, count -> {
                            Matches.markHeld(matches.heldRows, count, marks);
                            return true;
                        });
                    },
                    meter);
            return marks;
        }
        // Marking keys rather than rows keeps this linear when many rows have one key.
        byte[] seen = newMarks(keys.index().idLimit());
        Supplier<Lookup> ids = keys.lookups(sides.probe(), probeKeys);
        probe.drive(
                _ -> {
                    Lookup lookup = marking(ids.get(), seen);
                    int[] found = new int[Batch.MAX_ROWS];
                    return batch -> {
                        lookup.find(batch, found);
                        return true;
                    };
                },
                meter);
        int[] idsOfRows = keys.index().idsOfRows();
        for (int row = 0; row < marks.length; row++) {
            marks[row] = idsOfRows[row] < 0 ? 0 : seen[idsOfRows[row]];
        }
        return marks;
    }

    private static Lookup marking(Lookup lookup, byte[] marks) {
        return (batch, found) -> {
            lookup.find(batch, found);
            Matches.markHeld(found, batch.size(), marks);
        };
    }

    private byte[] newMarks(int count) {
        context.memory().reserve(count);
        return new byte[count];
    }

    private Pipeline heldRows(byte[] marks, boolean marked, Meter meter) {
        int flip = marked ? 0 : 1;
        Operator keep = Operator.mapping(() -> {
            int[] rows = new int[Batch.MAX_ROWS];
            return batch -> {
                int first = (int) batch.sourceRow(0);
                int count = 0;
                for (int i = 0; i < batch.size(); i++) {
                    rows[count] = i;
                    count += marks[first + i] ^ flip;
                }
                batch.retain(rows, count);
                return batch;
            };
        });
        return Pipeline.over(sides.held().table(), context).through(keep, meter);
    }

    private Matching matching() {
        return keys != null
                ? Matching.byKeys(keys.index(), keys.lookups(sides.probe(), probeKeys), context)
                : Matching.byConditions(
                        step.conditions(), sides, step.ordered() && step.kind().givesPairs(), context);
    }

    private Matches matches(Matching matching) {
        return new Matches(matching.newCandidates(), sides, conditions, context);
    }
}
