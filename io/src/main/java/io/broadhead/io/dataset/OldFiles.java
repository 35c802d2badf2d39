package io.broadhead.io.dataset;

/// What a partitioned write does with the data that its folder already holds.
public enum OldFiles {
    REFUSE,
    APPEND,
    REPLACE,
    REPLACE_PARTITIONS
}
