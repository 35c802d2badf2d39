package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import java.util.Locale;

/// The kinds of JSON value.
enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    ARRAY,
    OBJECT;

    /// The kind of a value that a [Node] has noted.
    static Kind of(byte[] text, long span) {
        return Vec.length(span) == 0
                ? NULL
                : switch (text[Vec.offset(span)]) {
                    case '"' -> STRING;
                    case '{' -> OBJECT;
                    case '[' -> ARRAY;
                    case 't', 'f' -> BOOLEAN;
                    default -> NUMBER;
                };
    }

    /// A string's span without its quotes.
    static long content(long string) {
        return Vec.span(Vec.offset(string) + 1, Vec.length(string) - 2);
    }

    String noun() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isContainer() {
        return this == ARRAY || this == OBJECT;
    }
}
