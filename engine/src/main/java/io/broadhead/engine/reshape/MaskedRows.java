package io.broadhead.engine.reshape;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bitmaps;
import io.broadhead.engine.column.Chunk;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.ColumnBuilder;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.kernel.Shortcuts;
import io.broadhead.engine.kernel.Sweep;
import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.partition.Stripe;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.source.TableSource;
import io.broadhead.expr.DataType;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Term;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Keeps the rows at which a Boolean column is true. Values go from buffer to buffer as its bitmap says, with no
/// list of rows between.
public final class MaskedRows {
    private static final int WORDS_AT_ONCE = Batch.MAX_ROWS / Long.SIZE;

    private final Column mask;
    private final MemoryBudget memory;

    /// The mask at the rows in hand, with zeros after them.
    private final long[] bits;

    private MaskedRows(Column mask, int rows, MemoryBudget memory) {
        this.mask = mask;
        this.memory = memory;
        this.bits = new long[Math.ceilDiv(rows, Long.SIZE)];
    }

    /// The rows of `kept` at which the conditions hold of `input`, or nothing if that takes more than logic on bitmaps.
    /// There is a column and a condition.
    public static Optional<Table> of(Table kept, Table input, List<Term> conditions, Context context) {
        if (!takes(kept) || !conditions.stream().allMatch(MaskedRows::isLogic)) {
            return Optional.empty();
        }
        Term all =
                conditions.stream().reduce((a, b) -> Catalog.call("and", a, b)).orElseThrow();
        Optional<Column> stored = all instanceof Term.Column column
                ? Optional.of(input.column(column.name()))
                : Shortcuts.find(input, all);
        return stored.or(() -> Sweep.suits(input, all)
                        ? Sweep.run(input, List.of(all), context).map(List::getFirst)
                        : Optional.empty())
                .filter(mask -> mask.codebooks().isEmpty())
                .map(mask -> of(kept, mask, context));
    }

    private static boolean isLogic(Term term) {
        if (!(term instanceof Term.Apply call)) {
            return term.type().equals(DataType.BOOLEAN);
        }
        boolean testsNulls =
                Set.of("is_valid", "is_null").contains(call.function().name())
                        && call.arguments().getFirst() instanceof Term.Column;
        return testsNulls
                || (term.type().equals(DataType.BOOLEAN)
                        && call.arguments().stream().allMatch(MaskedRows::isLogic));
    }

    /// Whether every value is 4 or 8 bytes that can move as they are.
    private static boolean takes(Table table) {
        return table.rows() > 0
                && table.rows() <= ColumnBuilder.MOST_CHUNK_ROWS
                && table.columns().stream()
                        .allMatch(column -> column.codebooks().isEmpty()
                                && (Layout.of(column.type()) == Layout.INT || Layout.of(column.type()) == Layout.LONG));
    }

    private static Table of(Table table, Column mask, Context context) {
        List<Stripe> stripes = TableSource.cut(table).stream()
                .map(morsel -> new Stripe((int) morsel.firstRow(), (int) (morsel.firstRow() + morsel.rows())))
                .toList();
        return Table.concat(table.schema(), context.map(stripes.size(), i -> {
            MaskedRows part = new MaskedRows(mask, stripes.get(i).size(), context.memory());
            List<Column> kept = table.columns().stream()
                    .map(column -> part.keep(column, stripes.get(i)))
                    .toList();
            return new Table(table.schema(), kept, kept.getFirst().length());
        }));
    }

    private Column keep(Column column, Stripe stripe) {
        List<Chunk> kept = new ArrayList<>();
        long start = stripe.from();
        for (Chunk chunk : column.slice(start, stripe.size()).chunks()) {
            int count = select(start, chunk.length());
            if (count > 0) {
                kept.add(count == chunk.length() ? chunk : keep(chunk, Layout.of(column.type()), count));
            }
            start += chunk.length();
        }
        return new Column(column.type(), kept);
    }

    /// Moves to some rows, and gives how many of them are kept.
    private int select(long start, int rows) {
        int at = 0;
        for (Chunk chunk : mask.slice(start, rows).chunks()) {
            Bitmaps.read(chunk.values(), chunk.offset(), chunk.length(), bits, at);
            at += chunk.length();
        }
        int words = Math.ceilDiv(rows, Long.SIZE);
        bits[words - 1] &= -1L >>> -rows;
        int count = 0;
        for (int word = 0; word < words; word++) {
            count += Long.bitCount(bits[word]);
        }
        return count;
    }

    private Chunk keep(Chunk chunk, Layout layout, int count) {
        int whole = chunk.length() / Long.SIZE;
        long width = layout.bytes(1);
        MemorySegment from = chunk.values().asSlice(width * chunk.offset());
        Block to = memory.allocate(width * count);
        int done = 0;
        for (int word = 0; word < whole; word += WORDS_AT_ONCE) {
            int end = Math.min(whole, word + WORDS_AT_ONCE);
            done = layout == Layout.LONG
                    ? moveLongs(from, word, end, to.segment(), done)
                    : moveInts(from, word, end, to.segment(), done);
        }
        for (int row = whole * Long.SIZE; done < count; row++) {
            MemorySegment.copy(from, width * row, to.segment(), width * done, width);
            done += (int) (bits[whole] >>> row) & 1;
        }
        return new Chunk(0, count, validity(chunk, count), to.share(width * count), List.of(), null);
    }

    /// Each word's 64 values are a slice of a fixed size, which lets the JIT drop the bounds checks.
    private int moveLongs(MemorySegment from, int firstWord, int endWord, MemorySegment to, int done) {
        int at = done;
        for (int word = firstWord; word < endWord; word++) {
            MemorySegment values = from.asSlice(8L * Long.SIZE * word, 8L * Long.SIZE);
            long rest = bits[word];
            int count = Long.bitCount(rest);
            for (int i = 0; i < count; i++, rest &= rest - 1) {
                to.set(JAVA_LONG_UNALIGNED, 8L * at + 8L * i, values.get(JAVA_LONG_UNALIGNED, 8L * lowest(rest)));
            }
            at += count;
        }
        return at;
    }

    private int moveInts(MemorySegment from, int firstWord, int endWord, MemorySegment to, int done) {
        int at = done;
        for (int word = firstWord; word < endWord; word++) {
            MemorySegment values = from.asSlice(4L * Long.SIZE * word, 4L * Long.SIZE);
            long rest = bits[word];
            int count = Long.bitCount(rest);
            for (int i = 0; i < count; i++, rest &= rest - 1) {
                to.set(JAVA_INT_UNALIGNED, 4L * at + 4L * i, values.get(JAVA_INT_UNALIGNED, 4L * lowest(rest)));
            }
            at += count;
        }
        return at;
    }

    private static int lowest(long bits) {
        return Long.numberOfTrailingZeros(bits) & (Long.SIZE - 1);
    }

    private @Nullable MemorySegment validity(Chunk chunk, int count) {
        if (chunk.validity() == null) {
            return null;
        }
        int words = Math.ceilDiv(chunk.length(), Long.SIZE);
        long[] valid = new long[words];
        Bitmaps.read(chunk.validity(), chunk.offset(), chunk.length(), valid, 0);
        long[] packed = new long[count / Long.SIZE + 2];
        long nulls = 0;
        for (int word = 0, at = 0; word < words; at += Long.bitCount(bits[word++])) {
            long kept = Long.compress(valid[word], bits[word]);
            nulls |= bits[word] & ~valid[word];
            packed[at / Long.SIZE] |= kept << at;
            packed[at / Long.SIZE + 1] = kept >>> 1 >>> ~at;
        }
        if (nulls == 0) {
            return null;
        }
        long bytes = Layout.BIT.bytes(count);
        Block bitmap = memory.allocate(bytes);
        MemorySegment.copy(MemorySegment.ofArray(packed), 0, bitmap.segment(), 0, bytes);
        return bitmap.share(bytes);
    }
}
