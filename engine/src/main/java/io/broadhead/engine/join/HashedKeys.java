package io.broadhead.engine.join;

import io.broadhead.engine.hash.RowTable;
import io.broadhead.engine.schedule.Context;

/// Indexes any keys in a [RowTable].
final class HashedKeys implements KeyIndex {
    private final RowTable table;
    private final int[] idsOfRows;

    HashedKeys(HeldRows keys, Context context) {
        this.table = new RowTable(keys.table().schema().dtypes(), keys.rows(), keys::column, context.memory());
        this.idsOfRows = keys.number(() -> table.newAccess()::add, context);
    }

    @Override
    public int idLimit() {
        return idsOfRows.length;
    }

    @Override
    public Finder newFinder() {
        return new CodeFinder(table.newAccess()::find);
    }

    @Override
    public int[] idsOfRows() {
        return idsOfRows;
    }

    @Override
    public boolean isUnique() {
        for (int row = 0; row < idsOfRows.length; row++) {
            if (idsOfRows[row] >= 0 && idsOfRows[row] != row) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean idsAreRows() {
        return isUnique();
    }
}
