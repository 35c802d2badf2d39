package io.broadhead.engine.sort;

import java.util.List;

/// One word among all those of a row's keys. Past the last key it is the end, where rows that still tie are
/// equal.
record Place(List<SortColumn> keys, int key, int depth) {
    static Place first(List<SortColumn> keys, int key) {
        return new Place(keys, key, key < keys.size() ? keys.get(key).firstDepth() : 0);
    }

    boolean isEnd() {
        return key == keys.size();
    }

    SortColumn column() {
        return keys.get(key);
    }

    /// Another depth of this key, or the next key for [SortWords#DONE].
    Place at(int other) {
        return other == SortWords.DONE ? first(keys, key + 1) : new Place(keys, key, other);
    }
}
