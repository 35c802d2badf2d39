package io.broadhead.engine.query;

import io.broadhead.engine.column.Table;
import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.step.Step;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/// Rows on their way to a writer: a table, or a query whose result need never be held whole.
public final class Feed {
    private static final long MOST_PIECE_BYTES = 32 << 20;
    private static final long MOST_ROOM_BYTES = 1 << 30;

    private final Schema schema;
    private final Settings settings;
    private final BiConsumer<Context, Consumer<Table>> rows;

    private Feed(Schema schema, Settings settings, BiConsumer<Context, Consumer<Table>> rows) {
        this.schema = schema;
        this.settings = settings;
        this.rows = rows;
    }

    public static Feed of(Table table) {
        return new Feed(table.schema(), Settings.defaults(), (_, taker) -> taker.accept(table));
    }

    public static Feed of(Step plan, Settings settings) {
        long pieceBytes = Math.min(MOST_PIECE_BYTES, roomBytes(settings) / 2);
        return new Feed(
                plan.schema(), settings, (context, taker) -> Engine.stream(plan, settings, context, pieceBytes, taker));
    }

    public Schema schema() {
        return schema;
    }

    /// The threads and the memory that the query and its writer share. The caller closes the memory.
    public Context newContext() {
        return settings.newContext();
    }

    /// How many bytes of rows a writer may hold, if it takes as much again to rearrange them.
    public long roomBytes() {
        return roomBytes(settings);
    }

    /// The JVM's heap is by default a quarter of the machine.
    private static long roomBytes(Settings settings) {
        return Math.min(
                MOST_ROOM_BYTES,
                settings.memoryLimit().orElse(3 * Runtime.getRuntime().maxMemory()) / 8);
    }

    /// Hands over the rows in order, piece by piece, on this thread and while no other is at work. The pieces may be
    /// kept, and then count against no budget.
    public void pour(Context context, Consumer<Table> taker) {
        rows.accept(context, taker);
    }
}
