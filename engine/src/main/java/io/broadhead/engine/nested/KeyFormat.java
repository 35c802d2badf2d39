package io.broadhead.engine.nested;

/// The bytes of a nested value's key. They sort as the values do, and no key starts with another.
///
/// | Value | Bytes |
/// |---|---|
/// | null | `NULL` |
/// | a word | a tag that orders signs and lengths, then its digits of seven bits, highest first |
/// | a long decimal | its high word, then its low word |
/// | str | `PRESENT`, its bytes with 0 and 1 escaped, `END` |
/// | list | `PRESENT`, its elements, `END` |
/// | struct | `PRESENT`, its fields |
final class KeyFormat {
    static final byte END = 0;

    /// Stands before a byte of 0 or 1, to which 1 is added.
    static final byte ESCAPE = 1;

    static final byte PRESENT = 2;
    static final byte NULL = 0x7F;

    /// The tag of the word 0. Each digit of a word moves the tag one further from it, or from that of -1 below
    /// it.
    static final int ZERO = 0x40;

    static final int DIGIT_BITS = 7;

    private KeyFormat() {}
}
