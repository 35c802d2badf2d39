package io.broadhead.expr;

/// What to sort by, and how: `desc("total")`, `asc("name").nullsFirst()`.
public record SortKey(Expr expr, SortOrder order) {
    /// The key that a function's argument stands for: that of an `order_by`, and else the argument ascending.
    public static SortKey of(Expr argument) {
        return isOrderBy(argument) && argument instanceof Compound key
                ? new SortKey(key.arguments().getFirst(), ((Compound.Window) key.head()).order())
                : new SortKey(argument, SortOrder.ASCENDING);
    }

    public static boolean isOrderBy(Expr argument) {
        return argument instanceof Compound key
                && key.head() instanceof Compound.Window head
                && head.function() == WindowFunction.ORDER_BY;
    }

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
