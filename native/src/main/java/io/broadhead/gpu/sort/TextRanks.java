package io.broadhead.gpu.sort;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Layout;
import io.broadhead.expr.DataType;
import io.broadhead.expr.SortOrder;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.Fill;
import io.broadhead.gpu.primitive.Marks;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Dictionary;
import io.broadhead.gpu.table.Picks;
import java.util.List;
import java.util.stream.Stream;

/// How many distinct strings of a column are less than each row's own. A null counts as empty. It dispatches
/// `sort/text_ranks.h`.
///
/// @param ranks a 32-bit word for each row
/// @param distinct what each of them is below
record TextRanks(Buffer ranks, int distinct) implements Argument {
    private static final Shader KERNELS = Shader.file("sort/text_ranks.h");

    /// Whether a key has a dictionary of strings that is the smaller thing to sort.
    static boolean suitEntries(SortKey key, Count rows) {
        return key.layout() == Layout.VIEW
                && key.column().stored().dictionary() instanceof Dictionary dictionary
                && dictionary.size() <= rows.most() / 2;
    }

    /// Ranks the entries of a column's dictionary, and looks its rows up.
    static TextRanks ofEntries(Work work, DeviceColumn strings, int rows) {
        TextRanks ofEntries = of(
                work,
                strings.entries(),
                requireNonNull(strings.stored().dictionary()).size());
        return new TextRanks(strings.followCodes(work, Count.of(rows), ofEntries.ranks, 0), ofEntries.distinct);
    }

    static TextRanks of(Work work, DeviceColumn strings, int rows) {
        return work.scoped(() -> {
            Picks all = Picks.range(work, Count.of(rows), 0, rows);
            Ranking ranking = new Ranking(
                    strings,
                    Picks.range(work, Count.of(rows), 0, rows).rows(),
                    Fill.ints(work, rows, 0),
                    Fill.ints(work, rows, 0));
            for (Picks tied = all; tied.count().most() > 0; ) {
                tied = ranking.split(work, tied);
            }
            Buffer distinct = PrefixSums.inPlace(work, ranking.endsRun(), Count.of(rows));
            Buffer ranks = work.allocateInts(rows);
            work.dispatch(
                    KERNELS.kernel("hand_out_ranks"),
                    rows,
                    ranking.order(),
                    ranking.endsRun(),
                    Argument.word(rows),
                    ranks);
            return new TextRanks(ranks, work.settle(new Count(rows, distinct)));
        });
    }

    /// The bits by which rows sort as their strings do.
    Field field(SortOrder order) {
        KeyWord word = new KeyWord(new SortKey(DeviceColumn.over(DataType.UINT32, ranks), order), KeyWord.Part.FIRST);
        return new Field(word, 0, (1L << RadixSort.bitsBelow(distinct)) - 1);
    }

    @Override
    public void writeTo(Words words) {
        words.address(ranks);
    }

    /// @param order the rows, as far as they are sorted
    /// @param endsRun for each place in that order, 1 if the string after it is known to differ
    /// @param depths for each row, the bytes that it shares with all that it ties with
    private record Ranking(DeviceColumn strings, Buffer order, Buffer endsRun, Buffer depths) {
        /// Sorts the runs at some places further, and gives the places of those that may still split.
        Picks split(Work work, Picks places) {
            return work.scoped(() -> {
                Count count = places.count();
                int most = count.most();
                Buffer runs = work.allocateInts(most);
                Buffer standings = work.allocateLongs(most);
                Buffer nexts = work.allocateLongs(most);
                Argument ties = Argument.struct(List.of(
                        places.rows(),
                        Argument.word(most),
                        work.allocateInts(most),
                        runs,
                        work.allocateInts(most),
                        standings,
                        nexts));
                work.dispatch(KERNELS.kernel("gather_ties"), most, ties, order, endsRun);
                var _ = PrefixSums.inPlace(work, runs, count);
                work.dispatch(KERNELS.kernel("find_run_ends"), most, ties);
                work.dispatch(KERNELS.kernel("compare_with_middles"), most, ties, strings, depths);
                List<SortKey> keys = Stream.of(standings, nexts)
                        .map(words -> SortKey.unsigned(DataType.UINT64, words))
                        .toList();
                Buffer sorted = RadixSort.order(work, keys, count).rows();
                Buffer marks = work.allocateBits(most);
                work.dispatch(KERNELS.kernel("split_runs"), most, ties, sorted, order, endsRun, marks);
                return places.then(work, Marks.list(work, marks, count).settled(work));
            });
        }
    }
}
