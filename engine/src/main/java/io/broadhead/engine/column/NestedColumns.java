package io.broadhead.engine.column;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.Block;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/// Makes list and struct columns of other columns, whose buffers they share.
public final class NestedColumns {
    /// Lists keep alive at most this many times the elements that they use, and [#LEAST_WASTE] more.
    private static final int MOST_WASTE = 4;

    private static final int LEAST_WASTE = 4096;

    private NestedColumns() {}

    /// `count` lists, of which row `i` has the elements from `offsets[i]` up to `offsets[i + 1]`.
    public static Column lists(Column elements, int[] offsets, int count, MemoryBudget memory) {
        return lists(elements, count, row -> Vec.span(offsets[row], offsets[row + 1] - offsets[row]), memory);
    }

    /// `count` lists, each a [Vec#span] of the elements. They may overlap and come in any order.
    public static Column lists(Column elements, int count, IntToLongFunction spans, MemoryBudget memory) {
        Block offsets = memory.allocate(Layout.INT.bytes(count));
        Block sizes = memory.allocate(Layout.INT.bytes(count));
        for (int row = 0; row < count; row++) {
            long span = spans.applyAsLong(row);
            offsets.segment().setAtIndex(JAVA_INT_UNALIGNED, row, Vec.offset(span));
            sizes.segment().setAtIndex(JAVA_INT_UNALIGNED, row, Vec.length(span));
        }
        long bytes = Layout.INT.bytes(count);
        return new Column(
                DataType.list(elements.type()),
                List.of(Chunk.ofLists(
                        count, null, offsets.share(bytes), sizes.share(bytes), elements.contiguous(memory))));
    }

    /// A struct for each row of a table.
    public static Column structs(Table fields) {
        List<Chunk> chunks = new ArrayList<>();
        for (long start = 0; start < fields.rows(); start += chunks.getLast().length()) {
            long end = Math.min(fields.rows(), start + ColumnBuilder.MOST_CHUNK_ROWS);
            for (Column field : fields.columns()) {
                end = Math.min(end, field.start(field.chunkOf(start) + 1));
            }
            List<Chunk> children = new ArrayList<>();
            for (Column field : fields.columns()) {
                int chunk = field.chunkOf(start);
                children.add(field.chunks().get(chunk).slice((int) (start - field.start(chunk)), (int) (end - start)));
            }
            chunks.add(Chunk.ofStructs((int) (end - start), null, children));
        }
        return new Column(DataType.struct(fields.schema()), chunks);
    }

    /// A table that outlives its query, with [#compacted(Column, MemoryBudget)] columns.
    public static Table compacted(Table table, MemoryBudget memory) {
        return new Table(
                table.schema(),
                table.columns().stream()
                        .map(column -> compacted(column, memory))
                        .toList(),
                table.rows());
    }

    /// The column itself, or a copy if its lists use only a small part of the elements that they keep alive.
    public static Column compacted(Column column, MemoryBudget memory) {
        return Layout.of(column.type()).isNested() && wastes(column.type(), column.chunks())
                ? column.copy(memory)
                : column;
    }

    static boolean wastes(DataType type, List<Chunk> chunks) {
        return switch (Layout.stored(type)) {
            case DataType.ListOf(DataType element) -> {
                List<Chunk> children =
                        chunks.stream().map(Chunk::elements).distinct().toList();
                long kept = children.stream().mapToLong(Chunk::length).sum();
                yield !haveAtLeast(chunks, Math.ceilDiv(kept - LEAST_WASTE, MOST_WASTE)) || wastes(element, children);
            }
            case DataType.StructOf(Schema fields) ->
                IntStream.range(0, fields.size())
                        .anyMatch(i -> wastes(
                                fields.dtypes().get(i),
                                chunks.stream().map(chunk -> chunk.field(i)).toList()));
            default -> false;
        };
    }

    /// Whether some lists have so many elements in all.
    public static boolean haveAtLeast(List<Chunk> lists, long elements) {
        long count = 0;
        for (Chunk chunk : lists) {
            MemorySegment sizes = requireNonNull(chunk.sizes()).asSlice(Layout.INT.bytes(chunk.offset()));
            for (int row = 0; row < chunk.length() && count < elements; row++) {
                count += sizes.getAtIndex(JAVA_INT_UNALIGNED, row);
            }
        }
        return count >= elements;
    }
}
