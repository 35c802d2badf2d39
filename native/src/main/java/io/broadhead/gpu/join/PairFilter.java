package io.broadhead.gpu.join;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Term;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Projection;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Output;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/// Tests pairs against a join's conditions.
final class PairFilter {
    /// Enough candidates to hide a round trip on the largest GPU.
    private static final int LARGEST_PIECE = 1 << 25;

    private static final int SMALLEST_PIECE = 1 << 12;

    /// Several times what a candidate takes while it is tested, so that room is left for those that pass.
    private static final int BYTES_PER_CANDIDATE = 128;

    private final Sides sides;
    private final Set<String> read = new HashSet<>();

    /// The two row numbers of a pair go through the filter as columns.
    private final List<Output> numbers;

    private final Projection filter;

    PairFilter(Sides sides) {
        List<Term> conditions = sides.step().conditions();
        conditions.forEach(condition -> read.addAll(condition.columns()));
        this.sides = sides;
        this.numbers = Output.all(Schema.of(
                List.of(Output.freshName("probing row", read), Output.freshName("held row", read)),
                List.of(DataType.INT32, DataType.INT32)));
        this.filter = new Projection(conditions, numbers);
    }

    List<Shader> shaders() {
        return filter.shaders();
    }

    /// The pairs that pass, in order.
    Pairs passing(Work work, List<DeviceTable> inputs, Pairs pairs) {
        return work.scoped(() -> numbersOf(work, test(work, inputs, pairs)));
    }

    /// The pairs that pass, in order, of candidates that may be too many to write at once.
    Pairs passing(Work work, List<DeviceTable> inputs, Expansion candidates) {
        return work.scoped(() -> {
            int piece = piece(work);
            if (candidates.total() <= piece) {
                return passing(work, inputs, candidates.write(work, 0, piece, false));
            }
            List<Pairs> parts = new ArrayList<>();
            long passed = 0;
            for (long first = 0; first < candidates.total(); first += piece) {
                parts.add(settled(work, inputs, candidates, first, piece));
                passed += parts.getLast().count().most();
                Pairs.requireRoom(work, passed);
            }
            return Pairs.concat(work, parts);
        });
    }

    /// The pairs of a piece that pass, in buffers of their own size.
    private Pairs settled(Work work, List<DeviceTable> inputs, Expansion candidates, long first, int length) {
        return work.scoped(() -> {
            DeviceTable passed = test(work, inputs, candidates.write(work, first, length, false));
            return numbersOf(work, passed.settled(work));
        });
    }

    /// Hands over the pairs that pass, a piece at a time, and keeps none.
    void forEachPassing(Work work, List<DeviceTable> inputs, Expansion candidates, Consumer<Pairs> action) {
        int piece = piece(work);
        for (long first = 0; first < candidates.total(); first += piece) {
            long start = first;
            if (first > 0) {
                // It frees the last piece, and keeps each command buffer short.
                work.run();
            }
            var _ = work.scoped(() -> {
                action.accept(passing(work, inputs, candidates.write(work, start, piece, false)));
                return Buffer.NONE;
            });
        }
    }

    private static int piece(Work work) {
        int piece = LARGEST_PIECE;
        while (piece > SMALLEST_PIECE && !work.fits((long) BYTES_PER_CANDIDATE * piece)) {
            piece /= 2;
        }
        return piece;
    }

    private DeviceTable test(Work work, List<DeviceTable> inputs, Pairs pairs) {
        List<DeviceTable> narrow =
                inputs.stream().map(input -> input.keeping(read)).toList();
        DeviceTable numbered = new DeviceTable(
                Output.schema(numbers),
                List.of(
                        DeviceColumn.ofInts(pairs.probing().rows()),
                        DeviceColumn.ofInts(pairs.held().rows())),
                pairs.count());
        return filter.run(work, sides.rows(work, narrow, pairs).beside(numbered));
    }

    private static Pairs numbersOf(Work work, DeviceTable passed) {
        List<Picks> rows = passed.columns().stream()
                .map(column ->
                        new Picks(column.gathered(work, passed.rows()).stored().values(), passed.rows(), false))
                .toList();
        return new Pairs(rows.getFirst(), rows.getLast());
    }
}
