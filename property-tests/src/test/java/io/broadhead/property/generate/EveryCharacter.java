package io.broadhead.property.generate;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Tables with a row for each character.
public final class EveryCharacter {
    private static final int PLAIN_STRIDE = 97;

    private EveryCharacter() {}

    /// Calls functions of one string on each code point that passes a test. Of the letters without case and of those
    /// for private use, which lie in long runs, it takes only some.
    public static Case calling(List<String> functions, IntPredicate wanted) {
        List<Scalar> characters = IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
                .filter(point -> switch (Character.getType(point)) {
                    case Character.UNASSIGNED, Character.SURROGATE -> false;
                    case Character.OTHER_LETTER, Character.PRIVATE_USE -> point % PLAIN_STRIDE == 0;
                    default -> true;
                })
                .filter(wanted)
                .mapToObj(point -> Scalar.of(DataType.STRING, Character.toString(point)))
                .toList();
        Expr character = Exprs.col("c");
        return new Case(
                new Rows(Schema.of(List.of("c"), List.of(DataType.STRING)), List.of(characters)),
                List.of(Verb.select(functions.stream()
                        .map(name -> character.call(name).alias(name))
                        .toList())),
                Conditions.PLAIN);
    }
}
