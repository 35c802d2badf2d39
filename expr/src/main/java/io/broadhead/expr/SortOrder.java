package io.broadhead.expr;

/// How one key orders rows. Nulls stay on their side in both directions.
public record SortOrder(boolean descending, boolean nullsFirst, FloatOrder floats) {
    public static final SortOrder ASCENDING = new SortOrder(false, false, FloatOrder.IEEE);
    public static final SortOrder DESCENDING = new SortOrder(true, false, FloatOrder.IEEE);
}
