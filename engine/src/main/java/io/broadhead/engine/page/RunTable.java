package io.broadhead.engine.page;

/// Where the runs of a sequence of numbers lie in a page's buffer, so that any of the numbers can be read without
/// those before it.
///
/// A run is [#RUN_WORDS] words of 32 bits: the index of its first number, the offset of its bytes, a width of up to 64
/// bits, and the low and the high half of a base. It lasts until the next starts. Its numbers lie end to end in that
/// width, least significant bit first, and the base is added to each.
///
/// @param offset where the runs lie, in order
/// @param origin what their offsets count from
public record RunTable(int offset, int count, int origin) {
    public static final int RUN_WORDS = 5;
    public static final RunTable NONE = new RunTable(0, 0, 0);
}
