package io.broadhead.expr;

/// A way to write bytes as text.
public enum ByteEncoding {
    /// Two hex digits for each byte, written in lower case and read in either.
    HEX,
    /// RFC 4648's standard alphabet, padded with `=`.
    BASE64
}
