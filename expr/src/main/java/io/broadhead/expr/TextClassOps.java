package io.broadhead.expr;

/// Tests on the classes of a string's characters.
///
/// @param <T> `Expr` or `Series`
public interface TextClassOps<T> extends Pipeable<T> {
    /// Whether there are characters, and all are letters or numbers.
    default T isAlnum() {
        return call("utf8_is_alnum");
    }

    /// Whether there are characters, and all are letters.
    default T isAlpha() {
        return call("utf8_is_alpha");
    }

    /// Whether there are characters, and all are decimal digits of some script.
    default T isDecimal() {
        return call("utf8_is_decimal");
    }

    /// As [#isDecimal], with such digits as `²`.
    default T isDigit() {
        return call("utf8_is_digit");
    }

    /// As [#isDigit], with such numbers as `Ⅶ`. A sign or a point is none of these.
    default T isNumeric() {
        return call("utf8_is_numeric");
    }

    /// Whether there are characters, and all are white space.
    default T isSpace() {
        return call("utf8_is_space");
    }

    /// Whether there is no control, format or unassigned character, and no white space but the plain space.
    default T isPrintable() {
        return call("utf8_is_printable");
    }

    /// Whether there are cased characters, and all are in lower case.
    default T isLower() {
        return call("utf8_is_lower");
    }

    /// Whether there are cased characters, and all are in upper case.
    default T isUpper() {
        return call("utf8_is_upper");
    }

    /// Whether there are cased characters, and just the first of each run is a capital.
    default T isTitle() {
        return call("utf8_is_title");
    }

    /// Whether no character is beyond ASCII.
    default T isAscii() {
        return call("string_is_ascii");
    }

    /// As [#isAlnum], with only ASCII in the class.
    default T asciiIsAlnum() {
        return call("ascii_is_alnum");
    }

    /// As [#isAlpha], with only ASCII in the class.
    default T asciiIsAlpha() {
        return call("ascii_is_alpha");
    }

    /// As [#isDecimal], with only ASCII in the class.
    default T asciiIsDecimal() {
        return call("ascii_is_decimal");
    }

    /// As [#isSpace], with only ASCII in the class.
    default T asciiIsSpace() {
        return call("ascii_is_space");
    }

    /// As [#isPrintable], with only ASCII in the class.
    default T asciiIsPrintable() {
        return call("ascii_is_printable");
    }

    /// As [#isLower], with only ASCII in the class.
    default T asciiIsLower() {
        return call("ascii_is_lower");
    }

    /// As [#isUpper], with only ASCII in the class.
    default T asciiIsUpper() {
        return call("ascii_is_upper");
    }

    /// As [#isTitle], with only ASCII in the class.
    default T asciiIsTitle() {
        return call("ascii_is_title");
    }
}
