package io.broadhead.expr;

/// A query that stopped because its thread was interrupted. The thread's interrupt flag stays set.
public final class QueryCancelledException extends BroadheadException {
    private static final long serialVersionUID = 1;

    public QueryCancelledException(String message) {
        super(message, null);
    }

    public static QueryCancelledException interrupted() {
        return new QueryCancelledException("the query was cancelled, because its thread was interrupted");
    }
}
