package io.broadhead.gpu.join;

import io.broadhead.expr.DataType;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.operator.Operator;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.sort.RadixSort;
import io.broadhead.gpu.sort.SortKey;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Picks;
import io.broadhead.lazy.step.AsOfStep;
import io.broadhead.lazy.step.JoinKey;
import java.util.List;
import java.util.stream.Stream;

/// Sorts the right rows by their keys and their time. Each left row then finds those with its keys in an index, and its
/// partner among them by bisection. It dispatches `join/as_of.h`.
public final class AsOfJoin implements Operator {
    private static final Shader KERNELS = Shader.file("join/as_of.h");

    private final AsOfStep step;

    /// Each side's keys, and then its time.
    private final Terms leftTerms;

    private final Terms rightTerms;

    /// @throws UnsupportedStageException if no kernel computes or compares its keys
    public AsOfJoin(AsOfStep step) {
        List<JoinKey> keys =
                Stream.concat(step.by().stream(), Stream.of(step.time())).toList();
        this.step = step;
        this.leftTerms = new Terms(keys.stream().map(JoinKey::left).toList());
        this.rightTerms = new Terms(keys.stream().map(JoinKey::right).toList());
    }

    @Override
    public List<Shader> shaders() {
        return Stream.of(List.of(KERNELS), leftTerms.shaders(), rightTerms.shaders())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    @Override
    public DeviceTable run(Work work, List<DeviceTable> inputs) {
        DeviceTable left = inputs.getFirst().tightened(work);
        DeviceTable right = inputs.getLast().tightened(work);
        List<DeviceColumn> probing = leftTerms.of(work, left);
        List<DeviceColumn> held = rightTerms.of(work, right);
        SortKey time = SortKey.ascending(held.getLast());
        int keys = step.by().size();

        Picks listed;
        Buffer ranges = Buffer.NONE;
        if (keys == 0) {
            listed = RadixSort.order(work, List.of(time), right.rows());
        } else {
            int unfiltered = inputs.getLast().rows().most();
            KeyIndex index = KeyIndex.build(work, held.subList(0, keys), right.rows(), unfiltered, work.words(0));
            SortKey owner = SortKey.unsigned(DataType.UINT32, index.owners().rows());
            listed = RadixSort.order(work, List.of(owner, time), right.rows());
            ranges = index.rowsOf(work, index.find(work, probing.subList(0, keys), left.rows()), listed)
                    .ranges();
        }

        Count rows = left.rows();
        Partners partners = new Partners(work.allocateInts(rows.most()), rows);
        work.dispatch(
                KERNELS.kernel("match_times"),
                rows.most(),
                search(time.column().pick(work, listed).gathered(work, listed.count())),
                listed,
                ranges,
                probing.getLast(),
                rows,
                partners.others());
        return left.beside(right.pick(work, partners.picks()));
    }

    private Argument search(DeviceColumn sortedTimes) {
        return Argument.struct(List.of(
                SortKey.ascending(sortedTimes),
                Argument.flag(step.direction() != AsOfStep.Direction.FORWARD),
                Argument.flag(step.direction() != AsOfStep.Direction.BACKWARD),
                Argument.flag(step.exact()),
                Argument.word(step.toleranceWord())));
    }
}
