package io.broadhead;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/// A query's result, and what each of its operators did, from the scan up.
public record Profile(DataFrame result, List<Operator> operators) {
    public Profile {
        operators = List.copyOf(operators);
    }

    /// One operator, which may be several steps fused.
    ///
    /// @param rows how many it gave
    /// @param time its share of the time that passed
    public record Operator(String description, Device device, long rows, Duration time) {}

    /// One line for each operator.
    @Override
    public String toString() {
        return operators.stream()
                .map(operator -> String.format(
                        Locale.ROOT,
                        "%,9.2f ms %,14d rows  %-5s  %s",
                        (double) operator.time.toNanos() / 1e6,
                        operator.rows,
                        operator.device,
                        operator.description))
                .collect(Collectors.joining("\n"));
    }
}
