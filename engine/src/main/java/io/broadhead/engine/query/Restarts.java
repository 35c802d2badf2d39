package io.broadhead.engine.query;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.simd.Simd;
import io.broadhead.engine.source.Misfit;
import io.broadhead.expr.FileException;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.lazy.step.Step;
import java.util.function.Function;
import java.util.function.Supplier;

/// Plans a query again and starts it over whenever a source reports a [Misfit].
public final class Restarts {
    private Restarts() {}

    /// Gives the result of the first run that meets none.
    ///
    /// @param planner gives the plan for the schemas that the sources have now
    /// @param query must have no effect until it succeeds
    public static <T> T run(Supplier<Step> planner, Settings settings, Function<Step, T> query) {
        Step plan = planner.get();
        while (true) {
            try {
                return query.apply(plan);
            } catch (FileException failure) {
                if (!(failure.getCause() instanceof Misfit misfit)) {
                    throw failure;
                }
                try (MemoryBudget memory = new MemoryBudget(settings.memoryLimit())) {
                    misfit.widen(new Context(memory, settings.threads(), Simd.best(), Thread.currentThread()));
                }
                plan = planAgain(planner, misfit);
            }
        }
    }

    private static Step planAgain(Supplier<Step> planner, Misfit misfit) {
        try {
            return planner.get();
        } catch (InvalidQueryException mistake) {
            throw new InvalidQueryException(
                    mistake.getMessage() + "; the query was planned again because " + misfit.getMessage(), mistake);
        }
    }
}
