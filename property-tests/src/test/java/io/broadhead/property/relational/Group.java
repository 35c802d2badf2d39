package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;

import io.broadhead.LazyFrame;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.property.generate.Lists;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A group-by, or with no keys one row of aggregates.
record Group(List<String> keys, List<Group.Total> totals) implements Operator {
    enum Reduction {
        LEN,
        COUNT,
        MIN,
        MAX,
        /// The sum of a Boolean, which cannot overflow.
        NULL_COUNT,
        N_UNIQUE,
        FIRST,
        LAST;

        boolean keepsKind() {
            return this == MIN || this == MAX || observesOrder();
        }

        boolean observesOrder() {
            return this == FIRST || this == LAST;
        }
    }

    record Total(String name, Reduction reduction, String column) {
        Expr expr() {
            Expr values = col(column);
            Expr total = switch (reduction) {
                case LEN -> len();
                case COUNT -> values.count();
                case MIN -> values.min();
                case MAX -> values.max();
                case NULL_COUNT -> values.isNull().cast(DataType.INT32).sum();
                case N_UNIQUE -> values.nUnique();
                case FIRST -> values.first();
                case LAST -> values.last();
            };
            return total.alias(name);
        }

        String sql(Input input) {
            String values = input.table() + "." + column;
            String total = switch (reduction) {
                case LEN -> "count(*)";
                case COUNT -> "count(%s)";
                case MIN -> "min(%s)";
                case MAX ->
                    input.scope().isFloat(Formula.column(column))
                            ? "coalesce(max(%1$s) FILTER (NOT isnan(%1$s)), max(%1$s))"
                            : "max(%s)";
                case NULL_COUNT -> "sum((%s IS NULL)::INTEGER)::BIGINT";
                case N_UNIQUE -> "count(DISTINCT [%s])";
                case FIRST -> "first(%s ORDER BY _p)";
                case LAST -> "last(%s ORDER BY _p)";
            };
            return total.formatted(values) + " AS " + name;
        }
    }

    @Override
    public LazyFrame apply(List<LazyFrame> inputs) {
        List<Expr> aggregates = totals.stream().map(Total::expr).toList();
        return keys.isEmpty()
                ? inputs.getFirst().select(aggregates)
                : inputs.getFirst()
                        .groupBy(keys.stream().map(Exprs::col).toList())
                        .agg(aggregates);
    }

    @Override
    public String sql(List<Input> inputs) {
        Input input = inputs.getFirst();
        return Stream.concat(keys.stream(), totals.stream().map(total -> total.sql(input)))
                .collect(Collectors.joining(
                        ", ", "SELECT ", ", coalesce(min(_p), 0) AS _p FROM " + input.table() + " GROUP BY ALL"));
    }

    @Override
    public boolean isOrdered(List<Relation> inputs) {
        return keys.isEmpty() || inputs.getFirst().isOrdered();
    }

    @Override
    public boolean isSettledBy(List<Relation> inputs) {
        return inputs.getFirst().isOrdered() || totals.stream().noneMatch(total -> total.reduction.observesOrder());
    }

    @Override
    public Stream<Operator> simpler() {
        return Stream.concat(
                Lists.shorter(keys, 1).map(fewer -> new Group(fewer, totals)),
                Lists.shorter(totals, 1).map(fewer -> new Group(keys, fewer)));
    }
}
