package io.broadhead.io.text;

/// A format's index of the records in a [TextBlock]. It is reused from block to block.
///
/// The steps are apart so that only [#cut], which is light, has to wait for the block before.
public interface Records {
    /// Notes what can be seen in the bytes without knowing where a record starts. The bounds are multiples of 64, and
    /// bytes that are no part of the text are zeros. Parts come in any order, and may come again.
    void mark(byte[] text, int from, int to);

    /// Where the last whole record ends, or `from` if none does. A record starts at `from`, after a line feed.
    ///
    /// @param last whether the whole text ends at `to`
    int cut(byte[] text, int from, int to, boolean last);

    /// Indexes the records up to the end that [#cut] gave, and counts those that are rows.
    ///
    /// @param unfinished whether the text ends with a part of a record that lies past `to`
    int index(byte[] text, int from, int to, boolean unfinished);
}
