package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.TimeUnit;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/// How operands of different types meet.
final class Promotion {
    private Promotion() {}

    /// Gives each untyped literal a type, going by the type in which the other operands meet.
    static List<Term> adapt(List<Operand> given, DataType fallback) {
        boolean besideEnum = given.stream().anyMatch(operand -> operand.type() instanceof DataType.Categories);
        List<Operand> operands = given.stream()
                .map(operand -> follows(operand, besideEnum) ? new Operand(operand.term(), true) : operand)
                .toList();
        List<Term> typed = operands.stream()
                .filter(operand -> !operand.adapts())
                .map(Operand::term)
                .toList();
        List<Term> anchors = typed.isEmpty()
                ? operands.stream()
                        .map(Operand::term)
                        .filter(term -> !isNull(term) && !isNothing(term.type()))
                        .toList()
                : typed;
        DataType anchor = anchors.isEmpty() ? fallback : anchor(anchors);
        return operands.stream()
                .map(operand -> operand.adapts() ? beside(anchor, operand.term()) : operand.term())
                .toList();
    }

    /// Whether an operand that has a type takes another's all the same. A list or a map does not say how wide its
    /// numbers are, nor anything of the elements that it lacks.
    private static boolean follows(Operand operand, boolean besideEnum) {
        return isNothing(operand.type())
                || (operand.term() instanceof Term.Constant
                        && (Lowering.isOpaque(operand.term())
                                || (besideEnum && operand.type() instanceof DataType.Text)));
    }

    private static boolean isNothing(DataType type) {
        return type.decoded() instanceof DataType.Nothing;
    }

    private static Term beside(DataType anchor, Term term) {
        if (term instanceof Term.Constant(Scalar literal)) {
            return new Term.Constant(beside(anchor, literal));
        }
        return isNothing(term.type()) ? Casts.promote(term, anchor) : term;
    }

    /// Operands that do not meet are left for the function's rule to refuse, since some of them still compare.
    private static DataType anchor(List<Term> terms) {
        DataType first = terms.getFirst().type().decoded();
        try {
            return common(terms).orElse(first);
        } catch (InvalidQueryException _) {
            return first;
        }
    }

    static boolean isNull(Term term) {
        return term instanceof Term.Constant(Scalar value) && value.isNull();
    }

    private static Scalar beside(DataType anchor, Scalar literal) {
        return switch (literal.value()) {
            case null -> Scalar.of(anchor, null);
            case Double real when anchor.equals(DataType.FLOAT32) -> Scalar.of(anchor, real);
            case Double real
            when (anchor instanceof DataType.Decimal || anchor instanceof DataType.Decimal256)
                    && Double.isFinite(real) ->
                asDecimal(BigDecimal.valueOf(real).stripTrailingZeros()).orElse(literal);
            case Double _ -> literal;
            case String name -> anchor instanceof DataType.Categories ? Scalar.of(anchor, name) : literal;
            case List<?> _, Map<?, ?> _, Map.Entry<?, ?> _ -> nestedBeside(anchor, literal);
            case Object whole ->
                wholeBeside(anchor, new BigInteger(whole.toString())).orElse(literal);
        };
    }

    /// A list or a struct takes the other operand's type where that loses nothing.
    private static Scalar nestedBeside(DataType anchor, Scalar literal) {
        try {
            Scalar adapted = Scalar.of(anchor, literal.value());
            return Scalar.of(literal.dtype(), adapted.value()).equals(literal) ? adapted : literal;
        } catch (InvalidQueryException _) {
            return literal;
        }
    }

    private static Optional<Scalar> wholeBeside(DataType anchor, BigInteger value) {
        return switch (anchor) {
            case DataType.Int(int width, boolean signed) ->
                IntStream.iterate(width, bits -> bits <= 64, bits -> bits * 2)
                        .mapToObj(bits -> new DataType.Int(bits, signed || value.signum() < 0))
                        .filter(type -> type.holds(value))
                        .findFirst()
                        .map(type -> Scalar.of(type, value));
            case DataType.Floating _ -> {
                boolean fits = value.abs().bitLength() - value.getLowestSetBit() <= 24;
                yield Optional.of(Scalar.of(fits ? anchor : DataType.FLOAT64, value));
            }
            case DataType.Decimal _, DataType.Decimal256 _ -> asDecimal(new BigDecimal(value));
            default -> Optional.empty();
        };
    }

    private static Optional<Scalar> asDecimal(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        int precision = Math.max(value.precision() + scale - value.scale(), scale);
        return precision > DataType.Decimal.MAX_PRECISION
                ? Optional.empty()
                : Optional.of(Scalar.of(DataType.decimal(precision, scale), value));
    }

    static boolean isExact(DataType type) {
        return type instanceof DataType.Int || type instanceof DataType.Decimal;
    }

    static boolean isNumber(DataType type) {
        return isExact(type) || type instanceof DataType.Floating || type instanceof DataType.Decimal256;
    }

    static boolean allNumbers(List<Term> terms) {
        return terms.stream().map(term -> term.type().decoded()).allMatch(Promotion::isNumber);
    }

    /// The float type in which these terms meet, if any is a float. A decimal beside a float makes it f64.
    static Optional<DataType> commonFloat(List<Term> terms) {
        List<DataType> types = terms.stream().map(term -> term.type().decoded()).toList();
        if (types.stream().noneMatch(DataType.Floating.class::isInstance)) {
            return Optional.empty();
        }
        boolean single = types.stream().allMatch(type -> type instanceof DataType.Int || type.equals(DataType.FLOAT32));
        return Optional.of(single ? DataType.FLOAT32 : DataType.FLOAT64);
    }

    /// The type that holds the values of all these terms.
    ///
    /// @throws InvalidQueryException for u64 with a signed integer
    static Optional<DataType> common(List<Term> terms) {
        if (allNumbers(terms) && commonFloat(terms).isPresent()) {
            return commonFloat(terms);
        }
        Optional<DataType> common = Optional.of(terms.getFirst().type().decoded());
        for (Term term : terms) {
            common = common.flatMap(type -> common(type, term.type().decoded()));
        }
        return common;
    }

    private static Optional<DataType> common(DataType a, DataType b) {
        if (a.equals(b) || isNothing(b)) {
            return Optional.of(a);
        }
        if (isNothing(a)) {
            return Optional.of(b);
        }
        if (a instanceof DataType.Decimal256 x) {
            return commonDecimal256(x, b);
        }
        if (b instanceof DataType.Decimal256 y) {
            return commonDecimal256(y, a);
        }
        if (a instanceof DataType.TimeOfDay(TimeUnit x) && b instanceof DataType.TimeOfDay(TimeUnit y)) {
            return Optional.of(x.digits() > y.digits() ? a : b);
        }
        if (a instanceof DataType.Elapsed(TimeUnit x) && b instanceof DataType.Elapsed(TimeUnit y)) {
            return Optional.of(x.digits() > y.digits() ? a : b);
        }
        if (a instanceof DataType.Nested x && b instanceof DataType.Nested y) {
            return Casts.sameShape(x, y) ? commonParts(x, y) : Optional.empty();
        }
        if (a instanceof DataType.Int x && b instanceof DataType.Int y) {
            return Optional.of(commonInteger(x, y));
        }
        if (isExact(a) && isExact(b)) {
            int scale = Math.max(asDecimal(a).scale(), asDecimal(b).scale());
            return Optional.of(capped(Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale));
        }
        if (a instanceof DataType.Timestamp x && b instanceof DataType.Timestamp y) {
            TimeUnit finer = x.unit().digits() > y.unit().digits() ? x.unit() : y.unit();
            return (x.zone() == null) == (y.zone() == null)
                    ? Optional.of(new DataType.Timestamp(finer, x.zone()))
                    : Optional.empty();
        }
        if (b instanceof DataType.Days) {
            return a instanceof DataType.Timestamp x && x.zone() == null ? Optional.of(a) : Optional.empty();
        }
        return a instanceof DataType.Days ? common(b, a) : Optional.empty();
    }

    private static Optional<DataType> commonDecimal256(DataType.Decimal256 a, DataType b) {
        if (isExact(b)) {
            return Optional.of(holding(a, wholeDigits(b), asDecimal(b).scale()));
        }
        return b instanceof DataType.Decimal256(int precision, int scale)
                ? Optional.of(holding(a, precision - scale, scale))
                : Optional.empty();
    }

    private static DataType holding(DataType.Decimal256 type, int wholeDigits, int fractionDigits) {
        int scale = Math.max(type.scale(), fractionDigits);
        int precision = Math.max(type.precision() - type.scale(), wholeDigits) + scale;
        return new DataType.Decimal256(Math.min(precision, DataType.Decimal256.MAX_PRECISION), scale);
    }

    private static Optional<DataType> commonParts(DataType.Nested a, DataType.Nested b) {
        List<DataType> parts = IntStream.range(0, a.children().size())
                .mapToObj(i -> common(List.of(
                        new Term.Column("a", a.children().get(i)),
                        new Term.Column("b", b.children().get(i)))))
                .flatMap(Optional::stream)
                .toList();
        return parts.size() == a.children().size() ? Optional.of(a.withChildren(parts)) : Optional.empty();
    }

    private static DataType commonInteger(DataType.Int a, DataType.Int b) {
        if (a.signed() == b.signed()) {
            return a.bits() > b.bits() ? a : b;
        }
        int bits = Math.max(a.signed() ? a.bits() : 2 * a.bits(), b.signed() ? b.bits() : 2 * b.bits());
        if (bits > 64) {
            throw new InvalidQueryException("no integer type holds both " + a + " and " + b + "; cast one of them");
        }
        return new DataType.Int(bits, true);
    }

    /// The decimal type that holds every value of an integer or decimal type.
    static DataType.Decimal asDecimal(DataType exact) {
        return exact instanceof DataType.Int integer
                ? new DataType.Decimal(Long.toUnsignedString(integer.max()).length(), 0)
                : (DataType.Decimal) exact;
    }

    static int wholeDigits(DataType exact) {
        return asDecimal(exact).precision() - asDecimal(exact).scale();
    }

    static DataType capped(int precision, int scale) {
        if (scale > DataType.Decimal.MAX_PRECISION) {
            throw new InvalidQueryException("the result would have " + scale
                    + " digits after the point, and a decimal holds 38; cast an operand to a smaller scale");
        }
        return DataType.decimal(Math.min(precision, DataType.Decimal.MAX_PRECISION), scale);
    }
}
