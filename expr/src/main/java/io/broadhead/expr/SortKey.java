package io.broadhead.expr;

/// What to sort by, and how: `desc("total")`, `asc("name").nullsFirst()`.
public record SortKey(Expr expr, SortOrder order) {
    public SortKey nullsFirst() {
        return new SortKey(expr, new SortOrder(order.descending(), true, order.floats()));
    }

    public SortKey nullsLast() {
        return new SortKey(expr, new SortOrder(order.descending(), false, order.floats()));
    }

    public SortKey floatOrder(FloatOrder floats) {
        return new SortKey(expr, new SortOrder(order.descending(), order.nullsFirst(), floats));
    }
}
