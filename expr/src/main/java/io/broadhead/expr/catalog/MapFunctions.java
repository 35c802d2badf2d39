package io.broadhead.expr.catalog;

import static io.broadhead.expr.catalog.OnVectors.MAY_FAIL;
import static io.broadhead.expr.catalog.OnVectors.NEVER_FAILS;
import static io.broadhead.expr.catalog.ScalarFunction.ofWords;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Occurrence;
import io.broadhead.expr.Option;
import io.broadhead.expr.Schema;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Building maps, and reading them. Keys compare as those of a group-by do, and may repeat.
final class MapFunctions {
    private static final TypeRule SEARCHED =
            new TypeRule("a map and a value of its keys' kind", 2, 2, MapFunctions::search);

    private MapFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ofWords("map_keys", "A list of the keys.", listOf(DataType.MapOf::key), NEVER_FAILS),
                ofWords("map_values", "A list of the values.", listOf(DataType.MapOf::value), NEVER_FAILS),
                ofWords(
                        "map_entries",
                        "A list of structs of `key` and `value`.",
                        listOf(map -> map.stored().element()),
                        NEVER_FAILS),
                ofWords(
                                "map_lookup",
                                "The value of a key's first or last entry, or a list of those of all. Null if it has"
                                        + " none.",
                                SEARCHED,
                                NEVER_FAILS)
                        .options(Option.choice("occurrence", Occurrence.FIRST)),
                ofWords(
                        "map_contains_key",
                        "Whether a key has an entry.",
                        SEARCHED.giving(DataType.BOOLEAN),
                        NEVER_FAILS),
                ofWords(
                        "make_map",
                        "A map of some keys and their values. Raises if a key is null or their numbers differ.",
                        new TypeRule("two lists", 2, 2, MapFunctions::make),
                        MAY_FAIL),
                ofWords(
                        "map_from_entries",
                        "A map of pairs of a key and a value. Raises if a key is null.",
                        ListRules.giving(
                                "a list of structs of two fields",
                                entry -> entry.decoded() instanceof DataType.StructOf(Schema pair) && pair.size() == 2
                                        ? Optional.of(DataType.map(
                                                pair.dtypes().getFirst(),
                                                pair.dtypes().getLast()))
                                        : Optional.empty()),
                        MAY_FAIL));
    }

    private static TypeRule listOf(Function<DataType.MapOf, DataType> element) {
        return ListRules.rule(
                "a map",
                type -> type.decoded() instanceof DataType.MapOf map
                        ? Optional.of(DataType.list(element.apply(map)))
                        : Optional.empty());
    }

    private static Optional<TypeRule.Typing> search(List<Operand> operands) {
        if (!(operands.getFirst().type() instanceof DataType.MapOf(DataType own, DataType value))) {
            return Optional.empty();
        }
        List<Term> keys = Promotion.adapt(List.of(ListRules.any(own), operands.get(1)), own);
        boolean all = operands.size() > 2
                && "all".equals(ListRules.literal(operands.getLast().term()));
        return Promotion.common(keys).map(key -> {
            List<Term> terms = new ArrayList<>(ListRules.terms(operands));
            if (!key.equals(own.decoded())) {
                terms.set(0, Casts.promote(terms.getFirst(), DataType.map(key, value)));
            }
            terms.set(1, Casts.promote(keys.getLast(), key));
            return new TypeRule.Typing(terms, all ? DataType.list(value) : value);
        });
    }

    private static Optional<TypeRule.Typing> make(List<Operand> operands) {
        return ListRules.element(operands.getFirst().type())
                .flatMap(key -> ListRules.element(operands.getLast().type())
                        .map(value -> new TypeRule.Typing(ListRules.terms(operands), DataType.map(key, value))));
    }
}
