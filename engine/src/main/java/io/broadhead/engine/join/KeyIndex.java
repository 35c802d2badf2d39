package io.broadhead.engine.join;

import io.broadhead.engine.column.Vec;

/// Gives each distinct key of some rows an id. A key with a null in it has none, and neither has one that
/// the rows lack: both get -1.
interface KeyIndex {
    /// One thread's search.
    interface Finder {
        void find(Vec[] keys, int count, int[] ids);
    }

    /// All ids are below this.
    int idLimit();

    Finder newFinder();

    /// Each held row's id. The array must not be changed.
    int[] idsOfRows();

    /// Whether no two rows have one id.
    boolean isUnique();

    /// Whether each id is the number of the only row that has it.
    boolean idsAreRows();
}
