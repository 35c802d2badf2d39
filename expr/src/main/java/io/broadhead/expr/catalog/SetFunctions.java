package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.NullMatching;
import io.broadhead.expr.Option;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Lookups;
import io.broadhead.expr.grammar.Printer;
import io.broadhead.expr.scalar.Graph;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Looking values up among literals. As keys, all NaNs are one value and so are the zeros.
final class SetFunctions {
    private static final String VALUE_AND_LIST = "a value, and a literal list of its kind";
    private static final Option NULL_MATCHING = Option.choice("null_matching_behavior", NullMatching.MATCH);

    /// This many members or fewer are compared one by one.
    private static final int MOST_COMPARED = 2;

    /// Passes on a position, and fails where it is null and the value that was looked up is not.
    private static final ScalarFunction MAPPED = Composed.part("mapped", site -> {
                site.validOnlyIf(
                        site.graph().or(site.value(0).valid(), site.value(1).valid()));
                site.failIf(site.graph().not(site.value(0).valid()));
                return List.of(site.graph()
                        .select(
                                site.value(0).valid(),
                                site.word(0),
                                site.graph().constant(-1L)));
            })
            .ownNulls()
            .failing((_, operands) ->
                    "replace_strict has no replacement for " + operands.getLast() + ", and no default");

    private SetFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.of(
                                "is_in",
                                "Whether the value is one of the literals. Never null: null matches null, and NaN matches NaN.",
                                ComparisonFunctions.comparable(1).orMore(),
                                SetFunctions::isIn)
                        .ownNulls()
                        .written(ScalarFunction.Syntax.SET),
                Composed.of(
                                "is_in_set",
                                "Whether the value is in the list.",
                                VALUE_AND_LIST,
                                2,
                                2,
                                operands -> ValueSet.of(operands.get(0), operands.get(1))
                                        .map(set -> isInSet(set, nullMatching(operands))))
                        .options(NULL_MATCHING),
                Composed.of(
                                "index_in",
                                "Where the value first appears in the list, or null.",
                                VALUE_AND_LIST,
                                2,
                                2,
                                operands -> ValueSet.of(operands.get(0), operands.get(1))
                                        .map(set -> set.position(nullMatching(operands) == NullMatching.MATCH)))
                        .options(NULL_MATCHING),
                Composed.of(
                        "replace",
                        "The second list's element in the place of the first's. Other values stay.",
                        "a value, and two literal lists of its kind",
                        3,
                        3,
                        SetFunctions::replace),
                Composed.of(
                        "replace_strict",
                        "The second list's element in the place of the first's. Other values give the default, or else raise.",
                        "a value, a literal list of its kind, a literal list, and a default of that one's kind",
                        3,
                        4,
                        SetFunctions::replaceStrict));
    }

    private static NullMatching nullMatching(List<Operand> operands) {
        return NullMatching.valueOf(
                ((Term.Constant) operands.getLast().term()).value().asString().toUpperCase(Locale.ROOT));
    }

    private static Op isIn(Site site) {
        Graph graph = site.graph();
        Op nullListed = Op.FALSE;
        List<Scalar> known = new ArrayList<>();
        for (int member = 1; member < site.arity(); member++) {
            nullListed = graph.or(nullListed, graph.not(site.value(member).valid()));
            site.value(member).known(site.type(member)).ifPresent(known::add);
        }
        // The keys of lists and structs are not known, except to the message of a failure.
        if (known.size() <= MOST_COMPARED || known.size() < site.arity() - 1) {
            return graph.select(site.value(0).valid(), equalsAny(site), nullListed);
        }
        DataType type = site.type(0);
        MemberTable table = MemberTable.ofSet(
                type,
                known.stream()
                        .<@Nullable Object>map(member -> ValueSet.asValueOf(type, member.value()))
                        .toList());
        return graph.select(site.value(0).valid(), table.contains(site, type, site.value(0)), nullListed);
    }

    private static Op equalsAny(Site site) {
        Graph graph = site.graph();
        Op found = Op.FALSE;
        for (int member = 1; member < site.arity(); member++) {
            Op same = ComparisonFunctions.equal(site, 0, member);
            if (site.type(0) instanceof DataType.Floating) {
                same = graph.or(same, graph.and(isNaN(site, site.word(0)), isNaN(site, site.word(member))));
            }
            found = graph.or(found, graph.and(site.value(member).valid(), same));
        }
        return found;
    }

    static Op isNaN(Site site, Op value) {
        return site.call(Floats.class, "isNaN", FloatFunctions.widened(site, value));
    }

    private static Term isInSet(ValueSet set, NullMatching nulls) {
        Term found = set.contains(nulls == NullMatching.MATCH);
        if (nulls == NullMatching.MATCH || nulls == NullMatching.SKIP) {
            return found;
        }
        Term known = nulls == NullMatching.INCONCLUSIVE && set.firstNull() >= 0
                ? found
                : Catalog.call("is_valid", set.subject());
        return Catalog.call("case_when", known, found, Composed.constant(DataType.BOOLEAN, null));
    }

    private static Optional<Term> replace(List<Operand> operands) {
        return ValueSet.of(operands.get(0), operands.get(1))
                .flatMap(old -> ValueSet.of(Composed.typed(old.subject()), operands.get(2))
                        .flatMap(replacements -> {
                            List<@Nullable Object> given =
                                    ValueSet.elements(operands.get(2)).orElseThrow();
                            for (int i = 0; i < given.size(); i++) {
                                if (given.get(i) != null
                                        && replacements.members().get(i) == null) {
                                    throw new InvalidQueryException(
                                            "replace keeps the type " + old.type() + ", which cannot hold "
                                                    + Printer.value(Scalar.of(
                                                            ValueSet.elementType(operands.get(2)), given.get(i)))
                                                    + "; use replaceStrict, or cast first");
                                }
                            }
                            return mapped(
                                    old,
                                    operands.get(1),
                                    old.type(),
                                    replacements.members(),
                                    Composed.typed(old.subject()));
                        }));
    }

    private static Optional<Term> replaceStrict(List<Operand> operands) {
        return ValueSet.of(operands.get(0), operands.get(1))
                .flatMap(old -> ValueSet.elements(operands.get(2))
                        .flatMap(values -> mapped(
                                old,
                                operands.get(1),
                                ValueSet.elementType(operands.get(2)),
                                values,
                                operands.size() == 4 ? operands.getLast() : null)));
    }

    private static Optional<Term> mapped(
            ValueSet old, Operand listed, DataType type, List<@Nullable Object> values, @Nullable Operand otherwise) {
        int count = old.members().size();
        if (values.size() != count && values.size() != 1) {
            throw new InvalidQueryException(count + " values need as many replacements, or one, not " + values.size());
        }
        checkDistinct(old, listed);
        List<@Nullable Object> each =
                values.size() == count ? values : Collections.<@Nullable Object>nCopies(count, values.getFirst());
        Term position = old.position(true);
        if (otherwise == null) {
            return Optional.of(ValueSet.element(
                    new Term.Apply(MAPPED, List.of(position, old.subject()), DataType.INT32), type, each));
        }
        // Nulls alone say nothing of a type.
        Operand element = values.stream().allMatch(Objects::isNull)
                ? new Operand(Composed.constant(type, null), true)
                : Composed.typed(ValueSet.element(position, type, each));
        return Composed.choice(Catalog.call("is_valid", position), element, otherwise);
    }

    private static void checkDistinct(ValueSet old, Operand listed) {
        List<@Nullable Object> given = ValueSet.elements(listed).orElseThrow();
        Set<@Nullable Object> seen = HashSet.newHashSet(given.size());
        for (int i = 0; i < given.size(); i++) {
            Object member = old.members().get(i);
            Object key = old.type() instanceof DataType.Floating && member instanceof Number real
                    ? (Object) Lookups.key(real.doubleValue())
                    : member;
            if ((member != null || given.get(i) == null) && !seen.add(key)) {
                throw new InvalidQueryException(
                        Printer.value(Scalar.of(old.type(), member)) + " is to be replaced twice");
            }
        }
    }
}
