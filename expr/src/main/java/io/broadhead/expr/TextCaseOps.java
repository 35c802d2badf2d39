package io.broadhead.expr;

import java.text.Normalizer;

/// Changes of case, and normal forms.
///
/// @param <T> `Expr` or `Series`
public interface TextCaseOps<T> extends Pipeable<T> {
    /// Upper case by Unicode's full mapping: `"Straße"` becomes `"STRASSE"`. No locale applies.
    default T toUppercase() {
        return call("str_to_uppercase");
    }

    /// Lower case by Unicode's full mapping, with `ς` at the end of a word.
    default T toLowercase() {
        return call("str_to_lowercase");
    }

    /// A capital after each character that is not alphabetic: `"o'neil jr"` becomes `"O'Neil Jr"`.
    default T toTitlecase() {
        return call("str_to_titlecase");
    }

    /// A form for comparing without case: `"Maße"` and `"MASSE"` both become `"masse"`.
    default T casefold() {
        return call("utf8_casefold");
    }

    /// Upper case, one code point for another: `"Straße"` becomes `"STRAẞE"`.
    default T upper() {
        return call("utf8_upper");
    }

    /// Lower case, one code point for another.
    default T lower() {
        return call("utf8_lower");
    }

    /// Each character in its other case.
    default T swapcase() {
        return call("utf8_swapcase");
    }

    /// The first character in upper case, and the rest in lower.
    default T capitalize() {
        return call("utf8_capitalize");
    }

    /// The first of each run of cased characters in upper case, and the rest in lower.
    default T title() {
        return call("utf8_title");
    }

    /// As [#upper], for ASCII letters only.
    default T asciiUpper() {
        return call("ascii_upper");
    }

    /// As [#lower], for ASCII letters only.
    default T asciiLower() {
        return call("ascii_lower");
    }

    /// As [#swapcase], for ASCII letters only.
    default T asciiSwapcase() {
        return call("ascii_swapcase");
    }

    /// As [#capitalize], for ASCII letters only.
    default T asciiCapitalize() {
        return call("ascii_capitalize");
    }

    /// As [#title], for ASCII letters only.
    default T asciiTitle() {
        return call("ascii_title");
    }

    /// Unicode's composed form, NFC, in which `e` and a combining acute become `é`.
    default T normalize() {
        return normalize(Normalizer.Form.NFC);
    }

    /// The string in one of Unicode's normal forms.
    default T normalize(Normalizer.Form form) {
        return call(new Compound.Call("utf8_normalize").with("form", form));
    }
}
