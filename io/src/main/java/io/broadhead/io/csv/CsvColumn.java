package io.broadhead.io.csv;

import io.broadhead.expr.DataType;

/// How one column is read.
///
/// @param field its place in a row, or -1 if the text lacks it
/// @param inferred whether the type comes from the values, and so must lose nothing of any
/// @param open whether a value that does not fit may still change the type or the order of dates
/// @param silent whether no value has been seen, so that any is a misfit
record CsvColumn(
        String name,
        int field,
        DataType type,
        boolean inferred,
        boolean open,
        boolean silent,
        byte mark,
        DateOrder order) {}
