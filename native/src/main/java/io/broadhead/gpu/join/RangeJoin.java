package io.broadhead.gpu.join;

import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.codegen.UnsupportedStageException;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.Inequality;
import io.broadhead.lazy.step.JoinStep;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A join with no keys, whose inequalities all bound one term. That term's side is sorted, and each row of the other
/// finds its range by bisection, so the work follows the size of the result.
final class RangeJoin implements Operator {
    private static final Shader KERNELS = Shader.file("join/bisect.h");

    private final Sides sides;
    private final List<Inequality> bounds;
    private final Terms term;
    private final Terms limits;
    private final Joiner joiner;

    private RangeJoin(Sides sides) {
        this.sides = sides;
        this.bounds = bounds(sides);
        this.term = new Terms(List.of(bounds.getFirst().held()));
        this.limits = new Terms(bounds.stream().map(Inequality::bound).toList());
        this.joiner = new Joiner(sides);
    }

    static boolean suits(JoinStep step) {
        return step.keys().isEmpty() && !bounds(new Sides(step, false)).isEmpty();
    }

    static RangeJoin of(JoinStep step) {
        // A semi join that holds its right can stop at each row's first match.
        boolean holdsLeft = step.buildsLeft() && step.kind().givesPairs();
        return Stream.of(new Sides(step, holdsLeft), new Sides(step, !holdsLeft))
                .filter(sides ->
                        bounds(sides).stream().map(Inequality::held).distinct().count() == 1)
                .findFirst()
                .map(RangeJoin::new)
                .orElseThrow(() -> new UnsupportedStageException(
                        "its inequalities bound several terms of each side, so a GPU's work would be quadratic"));
    }

    private static List<Inequality> bounds(Sides sides) {
        List<Step> inputs = sides.step().inputs();
        return Inequality.among(
                sides.step().conditions(),
                sides.held(inputs).schema(),
                sides.probing(inputs).schema());
    }

    @Override
    public List<Shader> shaders() {
        return Stream.of(List.of(KERNELS, Pairs.KERNELS), term.shaders(), limits.shaders(), joiner.shaders())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        Ranges ranges = ranges(work, sides.probing(inputs), sides.held(inputs));
        if (!sides.step().ordered() || !sides.step().kind().givesPairs()) {
            return joiner.rows(work, inputs, ranges);
        }
        Pairs pairs = joiner.pairs(work, inputs, ranges);
        Count left = inputs.getFirst().rows();
        if (!sides.holdsLeft()) {
            pairs = pairs.pick(
                    work, Pairs.order(work, pairs.held(), inputs.getLast().rows()));
        }
        // The pairs are in the right's order, which a stable sort keeps among one left row's.
        Picks order = Pairs.order(work, sides.holdsLeft() ? pairs.held() : pairs.probing(), left);
        return sides.rows(work, inputs, pairs.pick(work, order));
    }

    private Ranges ranges(Work work, DeviceTable probing, DeviceTable held) {
        DeviceColumn values = term.of(work, held).getFirst();
        Picks listed = RadixSort.order(work, List.of(SortKey.ascending(values)), held.rows());
        SortKey sorted = SortKey.ascending(values.pick(work, listed).gathered(work, listed.count()));
        Count present = work.counter(listed.count().most());
        work.dispatch(KERNELS.kernel("count_values"), 1, sorted, listed.count(), present.exact());
        List<DeviceColumn> columns = limits.of(work, probing);
        List<Argument> limited = IntStream.range(0, bounds.size())
                .mapToObj(i -> Argument.struct(List.of(
                        columns.get(i),
                        Argument.flag(bounds.get(i).below()),
                        Argument.flag(bounds.get(i).strict()))))
                .toList();
        Ranges ranges = Ranges.allocate(work, probing.rows(), listed.rows());
        work.dispatch(
                KERNELS.kernel("bound_ranges"),
                probing.rows().most(),
                sorted,
                present,
                Argument.array(limited),
                Argument.word(limited.size()),
                probing.rows(),
                ranges.ranges());
        return ranges;
    }
}
