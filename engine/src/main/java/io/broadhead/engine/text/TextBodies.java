package io.broadhead.engine.text;

import io.broadhead.engine.nested.VectorBody;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Trims;
import io.broadhead.expr.catalog.JsonFunctions;
import io.broadhead.expr.catalog.KeywordFunctions;
import io.broadhead.expr.catalog.RegexFunctions;
import io.broadhead.expr.typed.Term;
import java.util.List;

/// The body of each function of strings that the catalog declares as `OnVectors`.
public final class TextBodies {
    private TextBodies() {}

    /// A new body, for one worker.
    public static VectorBody of(Term.Apply call) {
        List<Term> arguments = call.arguments();
        return switch (call.function().name()) {
            case "str_split" -> new PartLists(Separators.forwards(-1, flag(call, 2)));
            case "str_split_exact" ->
                new PartStructs(Separators.forwards(integer(call, 2) + 1, flag(call, 3)), PartStructs.Form.FIELDS);
            case "str_splitn" ->
                new PartStructs(Separators.forwards(integer(call, 2) - 1, false), PartStructs.Form.FIELDS);
            case "split_pattern" ->
                new PartLists(
                        flag(call, 3)
                                ? Separators.backwards(integer(call, 2))
                                : Separators.forwards(integer(call, 2), false));
            case "utf8_split_whitespace" ->
                new PartLists(Separators.spaces(Trims.ARROW, integer(call, 1), flag(call, 2)));
            case "ascii_split_whitespace" ->
                new PartLists(Separators.spaces(Trims.ASCII, integer(call, 1), flag(call, 2)));
            case "split_pattern_regex" ->
                new PartLists(Matches.between(RegexFunctions.regex(arguments), integer(call, 3)));
            case "str_extract_all" -> new PartLists(Matches.all(RegexFunctions.regex(arguments)));
            case "str_extract_groups" -> groups(call, PartStructs.Form.FIELDS);
            case "extract_regex" -> groups(call, PartStructs.Form.MATCH);
            case "extract_regex_span" -> groups(call, PartStructs.Form.SPANS);
            case "str_extract_many", "str_find_many" ->
                new PartLists(Matches.words(KeywordFunctions.listing(arguments), flag(call, arguments.size() - 1)));
            case JsonFunctions.READ -> new JsonReader(call.type());
            case "json_encode" -> new JsonWriter(arguments.getLast().type());
            default -> throw new IllegalArgumentException(call.function().name() + " has no body on vectors");
        };
    }

    private static VectorBody groups(Term.Apply call, PartStructs.Form form) {
        return new PartStructs(Matches.groups(RegexFunctions.regex(call.arguments())), form);
    }

    private static Scalar option(Term.Apply call, int argument) {
        return ((Term.Constant) call.arguments().get(argument)).value();
    }

    private static boolean flag(Term.Apply call, int argument) {
        return option(call, argument).asBoolean();
    }

    private static long integer(Term.Apply call, int argument) {
        return option(call, argument).asLong();
    }
}
