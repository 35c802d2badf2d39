package io.broadhead.expr;

/// Methods on equal values, and on runs of them. Values are equal as keys are: null equals null, all NaNs are one, and
/// so are the two zeros.
///
/// @param <T> `Expr` or `Series`
public interface DistinctOps<T> extends Pipeable<T> {
    /// The distinct values, null included, in order of first appearance.
    default T unique() {
        return unique(DistinctOrder.FIRST_APPEARANCE);
    }

    /// The distinct values, null included, in this order.
    default T unique(DistinctOrder order) {
        return pipe(WindowFunction.UNIQUE.head().with("order", order)::of);
    }

    /// How often each value of [#unique()] occurs, as i64.
    default T uniqueCounts() {
        return pipe(WindowFunction.UNIQUE_COUNTS.head()::of);
    }

    /// How often each row's own value occurs, as i64.
    default T occurrences() {
        return pipe(WindowFunction.OCCURRENCES.head()::of);
    }

    /// Whether no earlier row has this value.
    default T isFirstDistinct() {
        return pipe(WindowFunction.IS_FIRST_DISTINCT.head()::of);
    }

    /// Whether no later row has this value.
    default T isLastDistinct() {
        return pipe(WindowFunction.IS_LAST_DISTINCT.head()::of);
    }

    /// Whether no other row has this value.
    default T isUnique() {
        return pipe(WindowFunction.IS_UNIQUE.head()::of);
    }

    /// Whether another row has this value.
    default T isDuplicated() {
        return pipe(WindowFunction.IS_DUPLICATED.head()::of);
    }

    /// A struct of `len` and `value` for each run of equal values.
    default T rle() {
        return pipe(WindowFunction.RLE.head()::of);
    }

    /// The number of each row's run of equal values, from 0, as u32: `[a, a, b, a]` gives `[0, 0, 1, 2]`.
    default T rleId() {
        return pipe(WindowFunction.RLE_ID.head()::of);
    }

    /// Each value's i32 index among the distinct ones that are not null, by first appearance. A null stays null.
    default T dictionaryCodes() {
        return dictionaryCodes(DistinctOrder.FIRST_APPEARANCE, false);
    }

    /// Each value's index in `dropNulls().unique(order)`, or with `encodeNulls` in `unique(order)`.
    default T dictionaryCodes(DistinctOrder order, boolean encodeNulls) {
        return pipe(WindowFunction.DICTIONARY_CODES.head().with("order", order).with("encode_nulls", encodeNulls)::of);
    }

    /// The same values in a dictionary type.
    default T dictionaryEncode() {
        return pipe(WindowFunction.DICTIONARY_ENCODE.head()::of);
    }

    /// The values of a dictionary in their own type. Any other column stays as it is.
    default T dictionaryDecode() {
        return pipe(WindowFunction.DICTIONARY_DECODE.head()::of);
    }

    /// The same values in a run-end encoded type with i32 ends. `cast` reaches the other widths.
    default T runEndEncode() {
        return pipe(WindowFunction.RUN_END_ENCODE.head()::of);
    }

    /// The values of a run-end encoded column in their own type. Any other column stays as it is.
    default T runEndDecode() {
        return pipe(WindowFunction.RUN_END_DECODE.head()::of);
    }
}
