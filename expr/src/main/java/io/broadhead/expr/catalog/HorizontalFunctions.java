package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Option;
import io.broadhead.expr.RoundMode;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Integers;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Sums, means and logic across any number of a row's values.
final class HorizontalFunctions {
    private static final String NUMBERS = "Booleans or numbers";
    private static final Option IGNORE_NULLS = Option.flag("ignore_nulls", true);

    /// So many decimals of 76 digits cannot add up to so much that it wraps to a decimal.
    private static final int FEW_ADDENDS = 10;

    /// Adds values of one type, and is null where one is. An exact sum fails only if its true total does not fit.
    private static final ScalarFunction TOTAL = Composed.part("sum_horizontal", HorizontalFunctions::total);

    private HorizontalFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                Composed.of(
                                "sum_horizontal",
                                "The sum, in 64 bits, or 38 or 76 digits. That of nulls alone is 0.",
                                NUMBERS,
                                1,
                                TypeRule.ANY_NUMBER,
                                operands -> addends(operands)
                                        .map(terms -> sum(
                                                terms,
                                                ignoresNulls(operands),
                                                sumType(terms.getFirst().type().decoded()))))
                        .options(IGNORE_NULLS),
                Composed.of(
                                "mean_horizontal",
                                "The mean, as a float.",
                                NUMBERS,
                                1,
                                TypeRule.ANY_NUMBER,
                                operands -> addends(operands).map(terms -> mean(terms, ignoresNulls(operands))))
                        .options(IGNORE_NULLS),
                logic("any_horizontal", "Whether any is true, as `or_kleene` has it.", "or_kleene"),
                logic("all_horizontal", "Whether all are true, as `and_kleene` has it.", "and_kleene"));
    }

    private static ScalarFunction logic(String name, String summary, String join) {
        return Composed.of(
                name,
                summary,
                "Booleans",
                1,
                TypeRule.ANY_NUMBER,
                operands -> TypeRule.booleans(1)
                        .resolver()
                        .apply(operands)
                        .map(typing -> Composed.inPairs(typing.arguments(), (a, b) -> Catalog.call(join, a, b))));
    }

    private static boolean ignoresNulls(List<Operand> operands) {
        return ((Term.Constant) operands.getLast().term()).value().asBoolean();
    }

    /// The values in their common type, with a Boolean as the i8 0 or 1.
    private static Optional<List<Term>> addends(List<Operand> operands) {
        List<Operand> numbers = operands.subList(0, operands.size() - 1).stream()
                .map(operand -> operand.type().equals(DataType.BOOLEAN) && !operand.adapts()
                        ? Composed.typed(Casts.promote(operand.term(), DataType.INT8))
                        : operand)
                .toList();
        return TypeRule.common(NUMBERS, 1, DataType.INT64, Promotion::isNumber)
                .resolver()
                .apply(numbers)
                .map(TypeRule.Typing::arguments);
    }

    private static DataType sumType(DataType addends) {
        return switch (addends) {
            case DataType.Int integer -> new DataType.Int(64, integer.signed());
            case DataType.Decimal decimal -> DataType.decimal(DataType.Decimal.MAX_PRECISION, decimal.scale());
            case DataType.Decimal256 decimal -> DataType.decimal256(DataType.Decimal256.MAX_PRECISION, decimal.scale());
            default -> addends;
        };
    }

    private static Term sum(List<Term> terms, boolean ignoreNulls, DataType type) {
        Term zero = Composed.constant(terms.getFirst().type().decoded(), 0);
        return new Term.Apply(
                TOTAL,
                terms.stream()
                        .map(term -> ignoreNulls ? Catalog.call("fill_null", term, zero) : term)
                        .toList(),
                type);
    }

    /// Integers are added exactly, so that large ones which cancel leave the right mean.
    private static Term mean(List<Term> terms, boolean ignoreNulls) {
        DataType type = terms.getFirst().type().decoded();
        DataType real = type.equals(DataType.FLOAT32) ? type : DataType.FLOAT64;
        Term total = type instanceof DataType.Int
                ? sum(terms, ignoreNulls, DataType.decimal(DataType.Decimal.MAX_PRECISION, 0))
                : sum(terms.stream().map(term -> Casts.promote(term, real)).toList(), ignoreNulls, real);
        Term count = sum(
                terms.stream()
                        .map(term -> Casts.promote(Catalog.call("is_valid", term), DataType.INT8))
                        .toList(),
                false,
                DataType.INT64);
        Term divisor = Catalog.call("null_if", count, Composed.constant(DataType.INT64, 0));
        return Catalog.call("div", Casts.promote(total, real), Casts.promote(divisor, real));
    }

    private static List<Op> total(Site site) {
        if (site.type() instanceof DataType.Floating) {
            return List.of(IntStream.range(0, site.arity())
                    .mapToObj(site::word)
                    .reduce((a, b) -> site.call(Floats.class, "add", a, b))
                    .orElseThrow());
        }
        if (site.type() instanceof DataType.Decimal256) {
            return longTotal(site);
        }
        Exact total = Composed.inPairs(
                IntStream.range(0, site.arity())
                        .mapToObj(i -> Exact.of(site, i))
                        .toList(),
                Exact::add);
        // Unsigned values are never negative, whatever their digits allow.
        if (!site.type().equals(DataType.UINT64) || total.digits() > 18) {
            site.failIf(total.exceeds(site.type()));
        }
        return total.words(site.type());
    }

    /// The total wraps at 256 bits, so that of the addends' upper halves tells whether it is near the true one.
    private static List<Op> longTotal(Site site) {
        List<LongExact> addends = IntStream.range(0, site.arity())
                .mapToObj(i -> LongExact.of(site, i))
                .toList();
        LongExact total = Composed.inPairs(addends, LongExact::add);
        if (addends.size() > FEW_ADDENDS && total.digits() > DataType.Decimal256.MAX_PRECISION) {
            int half = DataType.Decimal.MAX_PRECISION;
            LongExact estimate = Composed.inPairs(
                    addends.stream()
                            .map(addend -> addend.shift(-half, RoundMode.TOWARDS_ZERO))
                            .toList(),
                    LongExact::add);
            site.failIf(site.call(Integers.class, "less", half + 1L, estimate.digitCount()));
        }
        return total.fitting();
    }
}
