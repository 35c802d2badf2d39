package io.broadhead.engine.page;

import org.jspecify.annotations.Nullable;

/// The values of one page of a flat column. Its source has checked that its parts lie in its buffer and suffice for
/// its values. What the values themselves say, such as a code or a length, is for the decoder to check.
///
/// @param width the bytes of a stored value, or 0 if they vary
/// @param values how many it has, which leaves out the nulls
/// @param buffer its index in [Pages#buffers]
/// @param start where the bytes of its values lie in the buffer, if its encoding has such bytes
/// @param size how many those are
/// @param levels a 1 for each value and a 0 for each null, or no runs if it has no nulls
/// @param dictionary the entries that its codes stand for
public record Page(
        Encoding encoding,
        Form form,
        int width,
        int values,
        int buffer,
        int start,
        int size,
        RunTable levels,
        RunTable runs,
        RunTable prefixes,
        @Nullable Page dictionary) {
    /// How values are found. Kernels know these by their ordinals.
    public enum Encoding {
        /// The values lie end to end.
        PLAIN,
        /// Each value follows its 32-bit length. A run says only where some of them start.
        SIZED,
        /// The first bytes of all values come first, then their second bytes, and so on.
        SPLIT,
        /// The runs hold the values.
        NUMBERS,
        /// The runs hold indices of the dictionary.
        CODES,
        /// The runs hold the first value, and then what each adds to the one before. Sums wrap.
        DELTAS,
        /// The values lie end to end, and the runs hold their lengths as [#DELTAS].
        DELTA_LENGTHS,
        /// As [#DELTA_LENGTHS], but each value starts with some bytes of the one before, which are left out. The
        /// prefixes hold how many, as [#DELTAS].
        DELTA_PREFIXES
    }

    /// What a stored value means. Kernels know these by their ordinals.
    public enum Form {
        /// The bits of the column's own value, as a signed little-endian number.
        WORD,
        /// A signed big-endian number of any length.
        BIG_ENDIAN,
        BINARY,
        /// Bytes that must be UTF-8.
        TEXT,
        FLOAT16,
        /// 64 bits of nanoseconds, and 32 of the Julian day in which they start.
        JULIAN_TIME,
        /// 32 bits each of months, days and unsigned milliseconds.
        INTERVAL
    }

    /// This page, once so many other buffers come before its own.
    Page after(int buffers) {
        return new Page(
                encoding,
                form,
                width,
                values,
                buffer + buffers,
                start,
                size,
                levels,
                runs,
                prefixes,
                dictionary == null ? null : dictionary.after(buffers));
    }
}
