package io.broadhead.benchmarks;

import io.broadhead.benchmarks.queries.Query;
import io.broadhead.benchmarks.worker.Worker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/// The rows that DuckDB gives for a query, against which the other engines are checked.
record Answer(List<List<Object>> rows, boolean ordered) {
    /// Sums of floats differ in their last bits with the order of adding.
    private static final double TOLERANCE = 1e-9;

    /// What rounding leaves of a true zero, as in the square of a correlation.
    private static final double NOISE = 1e-24;

    /// By the exact cells, and only then by the floats.
    private static final Comparator<List<Object>> ARRANGED = Comparator.comparing((List<Object> row) ->
                    row.stream().filter(String.class::isInstance).toList().toString())
            .thenComparing(
                    row -> row.stream()
                            .filter(Number.class::isInstance)
                            .mapToDouble(cell -> ((Number) cell).doubleValue())
                            .toArray(),
                    Arrays::compare);

    static List<Answer> of(Worker.Job job, List<Query> queries, Options options) throws IOException {
        List<Answer> answers = new ArrayList<>();
        try (WorkerProcess duckDb = Engine.DUCKDB.start(job, options)) {
            for (Query query : queries) {
                answers.add(new Answer(
                        duckDb.ask(Worker.Action.SHOW, query).rows(),
                        query.check().isOrdered()));
            }
        }
        return answers;
    }

    /// How some rows differ from these, if they do.
    Optional<String> differenceFrom(List<List<Object>> actual) {
        if (actual.size() != rows.size()) {
            return Optional.of(actual.size() + " rows instead of " + rows.size());
        }
        List<List<Object>> expected = arranged(rows);
        List<List<Object>> found = arranged(actual);
        return IntStream.range(0, rows.size())
                .filter(i -> !sameRow(expected.get(i), found.get(i)))
                .mapToObj(i -> found.get(i) + " instead of " + expected.get(i))
                .findFirst();
    }

    private List<List<Object>> arranged(List<List<Object>> all) {
        return ordered ? all : all.stream().sorted(ARRANGED).toList();
    }

    private static boolean sameRow(List<Object> expected, List<Object> actual) {
        return expected.size() == actual.size()
                && IntStream.range(0, expected.size()).allMatch(i -> sameCell(expected.get(i), actual.get(i)));
    }

    private static boolean sameCell(Object expected, Object actual) {
        if (expected instanceof Number a && actual instanceof Number b) {
            return Math.abs(a.doubleValue() - b.doubleValue()) <= NOISE + TOLERANCE * Math.abs(a.doubleValue());
        }
        return Objects.equals(expected, actual);
    }
}
