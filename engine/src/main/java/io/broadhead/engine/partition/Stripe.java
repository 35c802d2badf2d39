package io.broadhead.engine.partition;

import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.TableSource;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// One thread's share of some rows.
public record Stripe(int from, int to) {
    private static final int FEWEST_ROWS = 1 << 15;
    private static final int FEWEST_ROWS_IN_TESTS = 5;

    /// The fewest rows that are worth a task of their own.
    public static int fewestRows() {
        return TableSource.isCutForTests() ? FEWEST_ROWS_IN_TESTS : FEWEST_ROWS;
    }

    /// Cuts `rows` rows into at least one stripe and at most `most`.
    public static List<Stripe> cut(int rows, int most) {
        int count = Math.clamp(rows / fewestRows(), 1, Math.max(most, 1));
        if (count == 1) {
            return List.of(new Stripe(0, rows));
        }
        return IntStream.range(0, count)
                .mapToObj(i -> new Stripe((int) ((long) rows * i / count), (int) ((long) rows * (i + 1) / count)))
                .toList();
    }

    /// Shares `rows` rows among the threads.
    public static void forEach(int rows, Context context, Consumer<Stripe> work) {
        List<Stripe> stripes = cut(rows, context.threads());
        new Job(context, stripes.size()).run(() -> index -> work.accept(stripes.get(index)));
    }

    public int size() {
        return to - from;
    }
}
