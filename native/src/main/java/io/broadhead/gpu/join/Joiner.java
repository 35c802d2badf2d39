package io.broadhead.gpu.join;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.JoinStep;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Makes a join's rows of its candidates. Pairs come in the order of their probing rows, one row's in the order of its
/// candidates, and unmatched held rows last.
final class Joiner {
    /// A row that needs only one match tries so many candidates at first, and [#QUOTA_GROWTH] times more in each round.
    private static final long FIRST_QUOTA = 8;

    private static final long QUOTA_GROWTH = 4;

    /// Where the CPU stops at a row's first match and the device cannot, the device tests no more candidates than
    /// these, and [#CHEAP_CANDIDATES_PER_ROW] for each row of the inputs.
    private static final long CHEAP_CANDIDATES = 1 << 26;

    private static final long CHEAP_CANDIDATES_PER_ROW = 64;

    private final Sides sides;
    private final JoinStep step;
    private final @Nullable PairFilter filter;

    Joiner(Sides sides) {
        this.sides = sides;
        this.step = sides.step();
        this.filter = step.conditions().isEmpty() ? null : new PairFilter(sides);
    }

    List<Shader> shaders() {
        return filter == null ? List.of() : filter.shaders();
    }

    DeviceTable rows(Work work, List<DeviceTable> inputs, Candidates candidates) {
        if (!step.kind().givesPairs()) {
            return leftRows(work, inputs, leftPartners(work, inputs, candidates));
        }
        if (candidates instanceof Partners single && sides.keepsUnmatchedProbes() && !sides.keepsUnmatchedHeld()) {
            Picks held = matched(work, inputs, single).picks();
            return sides.beside(sides.probing(inputs), sides.held(inputs).pick(work, held));
        }
        return sides.rows(work, inputs, pairs(work, inputs, candidates));
    }

    /// The result of a semi or an anti join, given a match of each left row that has any.
    DeviceTable leftRows(Work work, List<DeviceTable> inputs, Partners partners) {
        return inputs.getFirst().pick(work, partners.list(work, step.kind() == JoinStep.Kind.SEMI));
    }

    /// The result of a join that gives pairs.
    Pairs pairs(Work work, List<DeviceTable> inputs, Candidates candidates) {
        boolean pads = sides.keepsUnmatchedProbes();
        Pairs pairs = switch (candidates) {
            case Partners single when pads -> matched(work, inputs, single).pairs(work, true);
            case Partners single -> passing(work, inputs, single);
            case Ranges many when filter == null -> Expansion.all(work, many, pads);
            case Ranges many -> {
                Pairs matches = requireNonNull(filter).passing(work, inputs, Expansion.of(work, many, false));
                yield pads ? padded(work, matches, many.rows()) : matches;
            }
        };
        return sides.keepsUnmatchedHeld()
                ? pairs.withUnmatchedHeld(work, sides.held(inputs).rows())
                : pairs;
    }

    /// The matches, with each probing row that has none in its place among them.
    private static Pairs padded(Work work, Pairs matches, Count probingRows) {
        return Expansion.all(
                work,
                Ranges.ofRuns(
                        work, matches.probing(), probingRows, matches.held().rows()),
                true);
    }

    private Pairs passing(Work work, List<DeviceTable> inputs, Partners single) {
        Pairs pairs = single.pairs(work, false);
        return filter == null ? pairs : filter.passing(work, inputs, pairs);
    }

    /// Each probing row's one candidate, if that passes.
    private Partners matched(Work work, List<DeviceTable> inputs, Partners single) {
        if (filter == null) {
            return single;
        }
        Pairs matches = passing(work, inputs, single);
        return Partners.none(work, single.rows())
                .note(work, matches.probing(), matches.held().rows());
    }

    private Partners leftPartners(Work work, List<DeviceTable> inputs, Candidates candidates) {
        Partners partners = Partners.none(work, inputs.getFirst().rows());
        Consumer<Pairs> note = matches -> {
            var _ = sides.holdsLeft()
                    ? partners.note(work, matches.held(), matches.probing().rows())
                    : partners.note(work, matches.probing(), matches.held().rows());
        };
        switch (candidates) {
            case Partners single -> note.accept(passing(work, inputs, single));
            // A condition that can fail sees every candidate, so that no error of the CPU's is missed.
            case Ranges many
            when sides.holdsLeft() || step.conditions().stream().anyMatch(Term::canFail) ->
                testAll(work, inputs, many, note);
            case Ranges many -> testUntilMatched(work, inputs, many, partners, note);
        }
        return partners;
    }

    private void testAll(Work work, List<DeviceTable> inputs, Ranges many, Consumer<Pairs> note) {
        Expansion all = Expansion.of(work, many, false);
        long rows = inputs.stream().mapToLong(input -> input.rows().most()).sum();
        if (!step.buildsLeft() && all.total() > CHEAP_CANDIDATES + CHEAP_CANDIDATES_PER_ROW * rows) {
            throw new Declined(
                    "the device would test " + all.total() + " pairs, where the CPU stops at a row's first match");
        }
        requireNonNull(filter).forEachPassing(work, inputs, all, note);
    }

    private void testUntilMatched(
            Work work, List<DeviceTable> inputs, Ranges many, Partners partners, Consumer<Pairs> note) {
        boolean open = true;
        for (long first = 0, quota = FIRST_QUOTA; open; first += quota, quota *= QUOTA_GROWTH) {
            long start = first;
            long length = quota;
            open = work.scoped(() -> {
                                Expansion round = Expansion.of(work, many.slice(work, partners, start, length), false);
                                requireNonNull(filter).forEachPassing(work, inputs, round, note);
                                return Count.of((int) Math.min(round.total(), length));
                            })
                            .most()
                    == length;
        }
    }
}
