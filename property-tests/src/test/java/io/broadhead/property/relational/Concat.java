package io.broadhead.property.relational;

import io.broadhead.LazyFrame;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

record Concat(Concat.How how) implements Operator {
    enum How {
        VERTICAL,
        DIAGONAL,
        HORIZONTAL
    }

    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        return switch (how) {
            case VERTICAL -> LazyFrame.concat(inputs);
            case DIAGONAL -> LazyFrame.concatDiagonal(inputs);
            case HORIZONTAL -> LazyFrame.concatHorizontal(inputs);
        };
    }

    @Override
    public String sql(List<Input> inputs) {
        if (how == How.HORIZONTAL) {

            return "SELECT * EXCLUDE (_p), _p FROM "
                    + inputs.stream()
                            .map(input -> "(SELECT * EXCLUDE (_p), row_number() OVER (ORDER BY _p) AS _p FROM %s)"
                                    .formatted(input.table()))
                            .reduce("%s FULL JOIN %s USING (_p)"::formatted)
                            .orElseThrow();
        }
        return stacked(inputs.stream().map(Input::table).toList());
    }

    /// The rows of each table in turn, with columns matched by name.
    static String stacked(List<String> tables) {
        return IntStream.range(0, tables.size())
                .mapToObj(i -> "SELECT *, %d AS _i FROM %s".formatted(i, tables.get(i)))
                .collect(Collectors.joining(
                        " UNION ALL BY NAME ",
                        "SELECT * EXCLUDE (_p, _i), row_number() OVER (ORDER BY _i, _p) AS _p FROM (",
                        ")"));
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return how != How.HORIZONTAL || isOrdered(inputs);
    }

    @Override
    public String label() {
        return how.name();
    }
}
