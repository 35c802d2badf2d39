package io.broadhead.lazy.plan;

import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.RankMethod;
import io.broadhead.expr.SortKey;
import java.util.ArrayList;
import java.util.List;

/// Reads the op `window` of plan JSON, each of whose specs is an expression `over` its partition.
final class WindowJson {
    private static final List<String> FIELDS =
            List.of("name", "fn", "column", "n", "partition_by", "order_by", "nulls", "float_order");

    private enum Fn {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        LAG,
        LEAD,
        CUM_SUM,
        ROLLING_SUM,
        ROLLING_MEAN,
        ROLLING_MIN,
        ROLLING_MAX,
        SUM,
        MIN,
        MAX,
        MEAN,
        COUNT
    }

    private WindowJson() {}

    static Plan read(JsonCursor json, Plan input) {
        return new Plan.WithColumns(
                input,
                json.get("specs").elements().stream().map(WindowJson::spec).toList());
    }

    private static Plan.Named spec(JsonCursor json) {
        json.allowOnly(FIELDS);
        Fn function = json.get("fn").constant("window function", Fn.values());
        List<SortKey> order = json.find("order_by")
                .map(keys -> PlanReader.sortKeys(keys, json))
                .orElse(List.of());
        List<Object> keys = new ArrayList<>();
        json.find("partition_by").ifPresent(names -> names.elements().forEach(name -> keys.add(name.text())));
        if (function != Fn.RANK && function != Fn.DENSE_RANK) {
            keys.addAll(order);
        }
        Expr expr = expr(function, json, order);
        return new Plan.Named(json.get("name").text(), keys.isEmpty() ? expr : expr.over(keys));
    }

    private static Expr expr(Fn function, JsonCursor json, List<SortKey> order) {
        return switch (function) {
            case ROW_NUMBER -> Exprs.rowNumber();
            case RANK -> Exprs.rank(RankMethod.MIN, rankKeys(json, order));
            case DENSE_RANK -> Exprs.rank(RankMethod.DENSE, rankKeys(json, order));
            case LAG -> column(json).shift(distance(json));
            case LEAD -> column(json).shift(-distance(json));
            case CUM_SUM -> column(json).cumSum();
            case ROLLING_SUM -> column(json).rollingSum(size(json));
            case ROLLING_MEAN -> column(json).rollingMean(size(json));
            case ROLLING_MIN -> column(json).rollingMin(size(json));
            case ROLLING_MAX -> column(json).rollingMax(size(json));
            case SUM -> column(json).sum();
            case MIN -> column(json).min();
            case MAX -> column(json).max();
            case MEAN -> column(json).mean();
            case COUNT -> json.find("column").isPresent() ? column(json).count() : Exprs.len();
        };
    }

    /// With no order, a rank is that of the spec's column.
    private static SortKey[] rankKeys(JsonCursor json, List<SortKey> order) {
        if (order.isEmpty() && json.find("column").isEmpty()) {
            throw json.error("a rank needs \"order_by\" or a \"column\"");
        }
        return order.isEmpty()
                ? new SortKey[] {PlanReader.withOptions(Exprs.asc(column(json)), json)}
                : order.toArray(SortKey[]::new);
    }

    private static Expr column(JsonCursor json) {
        return Exprs.col(json.get("column").text());
    }

    private static long distance(JsonCursor json) {
        return json.find("n").map(n -> n.count(Long.MAX_VALUE)).orElse(1L);
    }

    private static long size(JsonCursor json) {
        long size = json.get("n").count(Long.MAX_VALUE);
        if (size == 0) {
            throw json.get("n").error("a rolling window has 1 row or more");
        }
        return size;
    }
}
