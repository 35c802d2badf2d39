package io.broadhead.engine.route;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Compiling a plan's kernels may take far longer than the plan takes on the CPU. So a GPU gets a new plan only once it
/// would have saved that long over the plan's runs, and one that is run just once loses little either way.
public final class ForgoneSavings {
    private static final int MOST_PLANS = 4096;

    /// The nanoseconds that a GPU would have saved so far, by the programs that it lacks for a plan.
    private final Map<Set<Integer>, Double> nanosByPrograms = new ConcurrentHashMap<>();

    /// What the GPU would have saved on earlier runs of the plans that need these programs.
    public double of(Set<Integer> programs) {
        return nanosByPrograms.getOrDefault(programs, 0.0);
    }

    /// Notes a run that the CPU does for lack of these programs.
    public void add(Set<Integer> programs, double nanos) {
        if (nanosByPrograms.size() >= MOST_PLANS) {
            nanosByPrograms.clear();
        }
        nanosByPrograms.merge(programs, nanos, Double::sum);
    }
}
