package io.broadhead.engine.kernel;

import java.util.BitSet;
import java.util.List;

/// What a compiled form of a kernel may assume. Columns are numbered as the kernel uses them.
///
/// @param nullable the columns that may have nulls
/// @param inPlace the columns that are read where they lie, or as marks if they are bitmaps
/// @param magnitudes for each column, an `n` such that no word so far was further from zero than `2^n`
/// @param mostRows the most rows that the worker will have seen while it uses this form
/// @param wide whether decimals are computed in two words
record Variant(BitSet nullable, BitSet inPlace, List<Integer> magnitudes, long mostRows, boolean wide) {}
