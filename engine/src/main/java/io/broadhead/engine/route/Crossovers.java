package io.broadhead.engine.route;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.device.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// What each workload costs on one machine's CPU and on its GPU, and so from how many rows on the GPU wins.
///
/// @param device the GPU's name, or empty in a table that ships
/// @param threads with how many the CPU has these costs
/// @param uploadNanos for each byte that goes to the GPU
/// @param downloadNanos for each byte that comes back
/// @param compileNanos for each program
public record Crossovers(
        Target target,
        String device,
        int threads,
        double uploadNanos,
        double downloadNanos,
        double compileNanos,
        Map<Workload, Cost> costs) {
    /// The nanoseconds that some rows take on each device, and what the GPU takes besides, however few they are.
    public record Cost(double cpu, double gpu, double gpuFixed) {
        public static final Cost NONE = new Cost(0, 0, 0);

        /// Work that is done together shares its round trips.
        Cost plus(Cost other) {
            return new Cost(cpu + other.cpu, gpu + other.gpu, Math.max(gpuFixed, other.gpuFixed));
        }

        /// How many times these rows it takes for the GPU to win, which is infinite if it never does.
        public double crossover() {
            return gpu < cpu ? gpuFixed / (cpu - gpu) : Double.POSITIVE_INFINITY;
        }
    }

    public Crossovers {
        costs = Map.copyOf(costs);
    }

    /// The table for a machine that has not been calibrated.
    public static Crossovers shipped(Target target) {
        String name = target.name().toLowerCase(Locale.ROOT) + ".json";
        try (InputStream file = requireNonNull(Crossovers.class.getResourceAsStream(name), name)) {
            return CrossoversJson.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// The cost of one row.
    public Cost cost(Workload workload) {
        return requireNonNull(costs.get(workload));
    }

    /// The cost of a charge in a query that has so many threads.
    public Cost cost(Charge charge, int queryThreads) {
        Cost each = cost(charge.workload());
        return new Cost(each.cpu * charge.rows() * threads / queryThreads, each.gpu * charge.rows(), each.gpuFixed);
    }

    public Cost cost(List<Charge> charges, int queryThreads) {
        return charges.stream().map(charge -> cost(charge, queryThreads)).reduce(Cost.NONE, Cost::plus);
    }
}
