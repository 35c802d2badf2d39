package io.broadhead.lazy.scan;

import io.broadhead.expr.Schema;

/// Rows of which only the columns are known while a plan is checked.
public record Unbound(Schema schema) implements ScanSource {
    @Override
    public String describe() {
        return "rows of " + schema;
    }
}
