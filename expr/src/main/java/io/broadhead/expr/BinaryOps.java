package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// The methods on bytes, reached through `bin()`. They take strings too. The searches, regular expressions, splits and
/// joins of [StringOps] also take binary.
///
/// @param <T> `Expr` or `Series`
public interface BinaryOps<T> extends CodeOps<T> {
    /// The number of bytes, as i32.
    default T size() {
        return call("binary_length");
    }

    /// Whether these bytes occur side by side.
    default T contains(Object bytes) {
        return call("contains", bytes);
    }

    /// Whether the first bytes are these.
    default T startsWith(Object prefix) {
        return call("starts_with", prefix);
    }

    /// Whether the last bytes are these.
    default T endsWith(Object suffix) {
        return call("ends_with", suffix);
    }

    /// The bytes from `offset`, which counts from the end if it is negative.
    default T slice(Object offset) {
        return slice(offset, null);
    }

    /// At most `length` bytes from `offset`. A null length takes the rest.
    default T slice(Object offset, @Nullable Object length) {
        return pipe(self -> self.cast(DataType.BINARY).call("str_slice", offset, length));
    }

    /// The first `n` bytes, or all but the last `-n`.
    default T head(Object n) {
        return pipe(self -> self.cast(DataType.BINARY).call("str_head", n));
    }

    /// The last `n` bytes, or all but the first `-n`.
    default T tail(Object n) {
        return pipe(self -> self.cast(DataType.BINARY).call("str_tail", n));
    }

    /// Python's `bytes[start:stop:step]`. A null stop is the end towards which the step goes.
    default T sliceRange(Object start, @Nullable Object stop, long step) {
        return call(new Compound.Call("binary_slice").with("step", step), start, stop);
    }

    /// Replaces the bytes from `start` up to `stop`, which count from the end if negative.
    default T replaceSlice(Object start, Object stop, Object replacement) {
        return call("binary_replace_slice", start, stop, replacement);
    }

    /// The bytes from the last to the first.
    default T reverse() {
        return call("binary_reverse");
    }

    /// So many copies of the bytes, one after another.
    default T repeat(Object times) {
        return call("binary_repeat", times);
    }
}
