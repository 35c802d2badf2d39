package io.broadhead.translator;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/// The Java types of the subset, narrowest number first. The dialect holds a `byte`, `short` or `char` in an
/// `int`.
enum Type {
    VOID("void", 'V'),
    BOOLEAN("bool", 'Z'),
    BYTES("byte_array", 'A'),
    BYTE("int", 'B'),
    SHORT("int", 'S'),
    CHAR("int", 'C'),
    INT("int", 'I'),
    LONG("long", 'J'),
    FLOAT("f32", 'F'),
    DOUBLE("f64", 'D');

    final String spelling;
    final char letter;

    Type(String spelling, char letter) {
        this.spelling = spelling;
        this.letter = letter;
    }

    static Optional<Type> of(TypeMirror mirror) {
        if (mirror instanceof ArrayType array && array.getComponentType().getKind() == TypeKind.BYTE) {
            return Optional.of(BYTES);
        }
        return mirror.getKind().isPrimitive() || mirror.getKind() == TypeKind.VOID
                ? Optional.of(valueOf(mirror.getKind().name()))
                : Optional.empty();
    }

    boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    /// Java's numeric promotion of this type beside another. Booleans stay as they are.
    Type promoted(Type other) {
        return this == BOOLEAN ? this : Collections.max(List.of(INT, this, other));
    }

    /// A value of this type, converted as a cast to `target` converts it.
    String convert(String value, Type target) {
        if (this == target) {
            return value;
        }
        String widened = spelling.equals(target.spelling) ? value : "to_" + target.spelling + "(" + value + ")";
        return target.compareTo(INT) < 0
                ? "to_" + target.name().toLowerCase(Locale.ROOT) + "(" + widened + ")"
                : widened;
    }
}
