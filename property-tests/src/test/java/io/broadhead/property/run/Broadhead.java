package io.broadhead.property.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.broadhead.DataFrame;
import io.broadhead.Device;
import io.broadhead.LazyFrame;
import io.broadhead.QueryOptions;
import io.broadhead.expr.ComputeException;
import io.broadhead.property.generate.Case;
import io.broadhead.property.generate.Conditions;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/// Runs cases on the engine, under their conditions.
public final class Broadhead {
    public static final QueryOptions CPU =
            QueryOptions.defaults().withDevice(Device.CPU).withThreads(2);

    private Broadhead() {}

    public static LazyFrame lazy(Case query) {
        return lazy(query, Frames.of(query).lazy());
    }

    public static LazyFrame lazy(Case query, LazyFrame source) {
        return LazyFrame.fromJson(query.json(), Map.of(Case.SOURCE, source));
    }

    public static Outcome run(Case query, QueryOptions options) {
        return run(query, () -> lazy(query).collect(options));
    }

    public static Outcome run(Case query, Supplier<DataFrame> collect) {
        Outcome outcome = run(query.conditions(), collect);
        if (outcome instanceof Outcome.Done done) {
            assertThat(done.schema()).as("the result's schema").isEqualTo(query.schema());
        }
        return outcome;
    }

    /// `collect` should hold no input once it returns, so that a result that points into one is caught.
    public static Outcome run(Conditions conditions, Supplier<DataFrame> collect) {
        Map<String, Object> properties = new HashMap<>(Map.of(
                "broadhead.test.poison",
                conditions.stress() != Conditions.Stress.NONE,
                "broadhead.test.scalar",
                !conditions.vectors()));
        if (conditions.morselRows() > 0) {
            properties.put("broadhead.test.morselRows", conditions.morselRows());
        }
        return withProperties(properties, () -> {
            DataFrame result;
            try {
                result =
                        conditions.stress() == Conditions.Stress.COLLECTIONS ? whileCollecting(collect) : collect.get();
            } catch (ComputeException e) {
                return new Outcome.Failed(e.getMessage(), List.of());
            }

            return Outcome.Done.of(result);
        });
    }

    private static <T> T withProperties(Map<String, Object> properties, Supplier<T> work) {
        properties.forEach((key, value) -> System.setProperty(key, value.toString()));
        try {
            return work.get();
        } finally {
            properties.keySet().forEach(System::clearProperty);
        }
    }

    private static DataFrame whileCollecting(Supplier<DataFrame> collect) {
        CompletableFuture<Void> during = CompletableFuture.runAsync(System::gc);
        try {
            return collect.get();
        } finally {
            during.join();
            awaitCollection();
        }
    }

    /// Buffers return on the thread that cleans automatic arenas, so this waits until it has cleaned one.
    private static void awaitCollection() {
        CompletableFuture<Void> cleaned = cleaningOfDroppedArena();
        System.gc();
        cleaned.orTimeout(1, TimeUnit.MINUTES).join();
    }

    /// The arena is made here because an interpreted frame keeps even its unnamed variables alive.
    @SuppressWarnings("restricted")
    private static CompletableFuture<Void> cleaningOfDroppedArena() {
        CompletableFuture<Void> cleaned = new CompletableFuture<>();
        var _ = MemorySegment.NULL.reinterpret(Arena.ofAuto(), _ -> cleaned.complete(null));
        return cleaned;
    }
}
