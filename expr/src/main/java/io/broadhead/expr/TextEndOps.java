package io.broadhead.expr;

import org.jspecify.annotations.Nullable;

/// Trims and pads the ends of strings.
///
/// @param <T> `Expr` or `Series`
public interface TextEndOps<T> extends Pipeable<T> {
    /// Drops white space at both ends.
    default T stripChars() {
        return stripChars(null);
    }

    /// Drops any of some characters at both ends: `stripChars("-+")` of `"+-a-b-"` is `"a-b"`. Null means white space.
    default T stripChars(@Nullable Object characters) {
        return call("str_strip_chars", characters);
    }

    /// Drops white space at the start.
    default T stripCharsStart() {
        return stripCharsStart(null);
    }

    /// Drops any of some characters at the start. Null means white space.
    default T stripCharsStart(@Nullable Object characters) {
        return call("str_strip_chars_start", characters);
    }

    /// Drops white space at the end.
    default T stripCharsEnd() {
        return stripCharsEnd(null);
    }

    /// Drops any of some characters at the end. Null means white space.
    default T stripCharsEnd(@Nullable Object characters) {
        return call("str_strip_chars_end", characters);
    }

    /// Drops a prefix once, if it is there.
    default T stripPrefix(Object prefix) {
        return call("str_strip_prefix", prefix);
    }

    /// Drops a suffix once, if it is there.
    default T stripSuffix(Object suffix) {
        return call("str_strip_suffix", suffix);
    }

    /// Drops any of some characters at both ends.
    default T trim(Object characters) {
        return call("utf8_trim", characters);
    }

    /// Drops white space, and the separators U+001C to U+001F, at both ends.
    default T trimWhitespace() {
        return call("utf8_trim_whitespace");
    }

    /// Drops any of some ASCII characters at both ends.
    default T asciiTrim(String characters) {
        return call("ascii_trim", characters);
    }

    /// Drops ASCII white space at both ends.
    default T asciiTrimWhitespace() {
        return call("ascii_trim_whitespace");
    }

    /// Drops any of some characters at the start.
    default T ltrim(Object characters) {
        return call("utf8_ltrim", characters);
    }

    /// Drops white space, and the separators U+001C to U+001F, at the start.
    default T ltrimWhitespace() {
        return call("utf8_ltrim_whitespace");
    }

    /// Drops any of some ASCII characters at the start.
    default T asciiLtrim(String characters) {
        return call("ascii_ltrim", characters);
    }

    /// Drops ASCII white space at the start.
    default T asciiLtrimWhitespace() {
        return call("ascii_ltrim_whitespace");
    }

    /// Drops any of some characters at the end.
    default T rtrim(Object characters) {
        return call("utf8_rtrim", characters);
    }

    /// Drops white space, and the separators U+001C to U+001F, at the end.
    default T rtrimWhitespace() {
        return call("utf8_rtrim_whitespace");
    }

    /// Drops any of some ASCII characters at the end.
    default T asciiRtrim(String characters) {
        return call("ascii_rtrim", characters);
    }

    /// Drops ASCII white space at the end.
    default T asciiRtrimWhitespace() {
        return call("ascii_rtrim_whitespace");
    }

    /// Pads with spaces on the left to `length` code points. A longer string stays whole.
    default T padStart(Object length) {
        return padStart(length, " ");
    }

    /// `fill` is one character.
    default T padStart(Object length, String fill) {
        return call(new Compound.Call("utf8_lpad").with("padding", fill), length);
    }

    /// Pads with spaces on the right to `length` code points. A longer string stays whole.
    default T padEnd(Object length) {
        return padEnd(length, " ");
    }

    /// Pads on the right with `fill`, which is one character.
    default T padEnd(Object length, String fill) {
        return call(new Compound.Call("utf8_rpad").with("padding", fill), length);
    }

    /// Pads on both sides, with any odd space on the right.
    default T center(Object width) {
        return center(width, " ", true);
    }

    /// With `leanLeft` any odd padding goes on the right.
    default T center(Object width, String padding, boolean leanLeft) {
        return call(
                new Compound.Call("utf8_center").with("padding", padding).with("lean_left_on_odd_padding", leanLeft),
                width);
    }

    /// Pads with zeros after any sign: `zfill(4)` of `"-7"` is `"-007"`.
    default T zfill(Object length) {
        return zeroFill(length, "0");
    }

    /// As [#zfill], with another character in the place of zero.
    default T zeroFill(Object width, String padding) {
        return call(new Compound.Call("utf8_zero_fill").with("padding", padding), width);
    }

    /// Pads on the left to `width` bytes.
    default T asciiLpad(Object width, String padding) {
        return call(new Compound.Call("ascii_lpad").with("padding", padding), width);
    }

    /// Pads on the right to `width` bytes.
    default T asciiRpad(Object width, String padding) {
        return call(new Compound.Call("ascii_rpad").with("padding", padding), width);
    }

    /// Pads on both sides to `width` bytes.
    default T asciiCenter(Object width, String padding, boolean leanLeft) {
        return call(
                new Compound.Call("ascii_center").with("padding", padding).with("lean_left_on_odd_padding", leanLeft),
                width);
    }
}
