package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The methods on strings, reached through `str()`.
///
/// @param <T> `Expr` or `Series`
public interface StringOps<T>
        extends NumberTextOps<T>,
                TextSearchOps<T>,
                TextClassOps<T>,
                TextCaseOps<T>,
                TextEndOps<T>,
                TextEditOps<T>,
                TextSplitOps<T>,
                CodeOps<T>,
                TimeTextOps<T> {
    /// The number of code points, as i32.
    default T lenChars() {
        return call("utf8_length");
    }

    /// The number of bytes in UTF-8, as i32.
    default T lenBytes() {
        return call("binary_length");
    }

    /// The code points from `offset`, which counts from the end if it is negative.
    default T slice(Object offset) {
        return slice(offset, null);
    }

    /// At most `length` code points from `offset`: `slice(-3, 2)` of `"pear"` is `"ea"`. A null length takes the rest.
    default T slice(Object offset, @Nullable Object length) {
        return call("str_slice", offset, length);
    }

    /// The first `n` code points, or all but the last `-n`.
    default T head(Object n) {
        return call("str_head", n);
    }

    /// The last `n` code points, or all but the first `-n`.
    default T tail(Object n) {
        return call("str_tail", n);
    }

    /// Python's `text[start:stop:step]`: `sliceRange(-1, null, -2)` of `"abcde"` is `"eca"`. A null stop is the end
    /// towards which the step goes.
    default T sliceRange(Object start, @Nullable Object stop, long step) {
        return call(new Compound.Call("utf8_slice_codeunits").with("step", step), start, stop);
    }

    /// The value that JSON stands for. A field that the text lacks is null, and what is not JSON of this type raises.
    default T jsonDecode(DataType type) {
        return call("json_decode", Scalar.of(type, null));
    }

    /// The first value at a path such as `$.items[0].name`, as text: a string without its quotes, and anything else as
    /// JSON. It is null if there is none, or the string is not JSON.
    default T jsonPathMatch(String path) {
        return call("json_path_match", path);
    }

    /// All the strings as one, with `separator` between those that are not null. It is an aggregate, and gives a
    /// series of one value.
    default T join(String separator) {
        return join(separator, true);
    }

    /// Unless nulls are ignored, one makes the result null.
    default T join(String separator, boolean ignoreNulls) {
        return pipe(self -> self.joinStrings(separator, ignoreNulls));
    }
}
