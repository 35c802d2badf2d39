package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.JsonMatches;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.text.JsonPath;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Reads and writes JSON. The engine does so between text and lists or structs whose leaves are strings, and casts
/// convert the leaves.
public final class JsonFunctions {
    public static final String READ = "json_leaves";

    private static final ScalarFunction READER =
            ScalarFunction.ofWords(READ, "The JSON's leaves as strings.", TextRules.STRING, OnVectors.MAY_FAIL);

    private JsonFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords(
                                "json_path_match",
                                "The first value at a JSONPath, as text; or null if there is none or the string is not JSON.",
                                TextRules.checked(
                                        TextRules.of(
                                                "a string and a literal path",
                                                TextRules.Takes.STRING,
                                                TextRules.Takes.LITERAL),
                                        JsonFunctions::path),
                                JsonFunctions::match)
                        .written(ScalarFunction.Syntax.PATTERN),
                ScalarFunction.ofWords(
                        "json_decode",
                        "The value that JSON stands for, in the type of the second argument, which is a null.",
                        new TypeRule("a string and a typed null", 2, 2, JsonFunctions::decoded),
                        site -> site.value(0).words()),
                ScalarFunction.ofWords(
                                "json_encode",
                                "The value as JSON.",
                                new TypeRule("values whose leaves cast to strings", 1, 1, JsonFunctions::encoded),
                                OnVectors.NEVER_FAILS)
                        .ownNulls());
    }

    private static byte[] path(List<Term> arguments) {
        return JsonPath.compile(TextRules.literal(arguments, 1));
    }

    private static List<Op> match(Site site) {
        Op found = site.call(JsonMatches.class, "find", site.graph().parameter(path(site.arguments())), site.value(0));
        site.validOnlyIf(site.call(JsonMatches.class, "isFound", found));
        return site.write(Substrings.length(site), JsonMatches.class, "write", site.value(0), found);
    }

    private static Optional<TypeRule.Typing> decoded(List<Operand> operands) {
        if (operands.getLast().adapts() || !Promotion.isNull(operands.getLast().term())) {
            return Optional.empty();
        }
        DataType type = operands.getLast().type();
        return TextRules.STRING
                .resolver()
                .apply(operands.subList(0, 1))
                .map(text -> new TypeRule.Typing(
                        List.of(Casts.explicit(
                                new Term.Apply(READER, text.arguments(), withStringLeaves(type)), type, true)),
                        type));
    }

    /// A null of the value's own type follows it, and tells the engine which leaves to quote.
    private static Optional<TypeRule.Typing> encoded(List<Operand> operands) {
        Term value = operands.getFirst().term();
        return Optional.of(new TypeRule.Typing(
                List.of(
                        Casts.explicit(value, withStringLeaves(value.type()), true),
                        new Term.Constant(Scalar.of(value.type(), null))),
                DataType.STRING));
    }

    private static DataType withStringLeaves(DataType type) {
        return switch (type.decoded()) {
            case DataType.UnionOf _, DataType.MapOf _ -> throw new InvalidQueryException(type + " has no form in JSON");
            case DataType.Nested nested ->
                nested.withChildren(nested.children().stream()
                        .map(JsonFunctions::withStringLeaves)
                        .toList());
            default -> DataType.STRING;
        };
    }
}
