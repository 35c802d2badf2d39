package io.broadhead.expr;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.grammar.Parser;
import io.broadhead.expr.grammar.Printer;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// An immutable expression over the columns of a frame.
///
/// ```java
/// Expr late = col("delay").gt(15).and(col("distance").ge(500));
/// ```
///
/// Building one checks nothing about types: that happens when it is given to a frame.
public sealed interface Expr extends ColumnOps<Expr>, AggregateOps<Expr>
        permits Expr.Col,
                Expr.Typed,
                Expr.WholeNumber,
                Expr.RealNumber,
                Expr.Null,
                Expr.Data,
                ColumnSelector,
                Compound {

    /// Reads the s-expression grammar.
    ///
    /// @throws GrammarException with the position of the mistake
    static Expr parse(String text) {
        return Parser.expression(text);
    }

    /// The canonical text, which [#parse] turns back into an equal expression.
    ///
    /// @throws InvalidQueryException if it holds [NameOps#map] of a selector, whose function has no text
    default String toSExpr() {
        return Printer.print(this);
    }

    /// Names the result. Without it, a result is named after its first operand.
    default Expr alias(String name) {
        return new Compound(new Compound.Alias(name), List.of(unaliased()));
    }

    /// Derives the result's name from its present one, as in `all().sum().name().suffix("_sum")`.
    default NameOps name() {
        return new NameOps(this);
    }

    /// The first position at which a literal could be inserted among these values, if they were in ascending order.
    /// It is an aggregate.
    default Expr searchSorted(@Nullable Object value) {
        return searchSorted(value, Side.LEFT);
    }

    /// As [#searchSorted(Object)], on this side of any equal values.
    default Expr searchSorted(@Nullable Object value, Side side) {
        return side.positionOf(Exprs.lit(value), this);
    }

    /// This expression without the name that [#alias] gave it.
    default Expr unaliased() {
        return this instanceof Compound compound && compound.head() instanceof Compound.Alias
                ? compound.arguments().getFirst()
                : this;
    }

    /// The name of the column that this expression gives.
    default String outputName() {
        return switch (this) {
            case Col(String name) -> name;
            case Data(ColumnLiteral column) -> column.name();
            case ColumnSelector _ -> ColumnSelector.EACH;
            case Compound compound -> compound.derivedName();
            case Typed _, WholeNumber _, RealNumber _, Null _ -> Compound.UNNAMED;
        };
    }

    @Override
    default Expr pipe(UnaryOperator<Expr> step) {
        return step.apply(this);
    }

    @Override
    default Expr reduce(UnaryOperator<Expr> reduction) {
        return reduction.apply(this);
    }

    /// The value at a single index, as [#gather(Object)] finds it: `col("name").get(col("score").argMax())`.
    default Expr get(Object index) {
        return gather(index).item();
    }

    /// A struct of each distinct value, under this expression's name, and its i64 `count`.
    default Expr valueCounts() {
        return valueCounts(DistinctOrder.FIRST_APPEARANCE);
    }

    /// As [#valueCounts()], in this order.
    default Expr valueCounts(DistinctOrder order) {
        return WindowFunction.VALUE_COUNTS.head().with("order", order).of(this);
    }

    /// How many values are null.
    default Expr nullCount() {
        return aggregate(Aggregation.NULL_COUNT);
    }

    @Override
    default StructOps.OfExpr struct() {
        return this::pipe;
    }

    /// A column, by name.
    record Col(String column) implements Expr {
        public Col {
            requireNonNull(column, "column");
        }

        @Override
        public String toString() {
            return toSExpr();
        }
    }

    /// A literal with a type of its own.
    record Typed(Scalar value) implements Expr {
        @Override
        public String toString() {
            return toSExpr();
        }
    }

    /// An integer literal that adapts to the operand beside it.
    record WholeNumber(BigInteger value) implements Expr {
        public WholeNumber {
            if (value.bitLength() > (value.signum() < 0 ? 63 : 64)) {
                throw new InvalidQueryException("the integer " + value + " does not fit 64 bits; make it a decimal");
            }
        }

        @Override
        public String toString() {
            return toSExpr();
        }
    }

    /// A floating-point literal that adapts to the operand beside it.
    record RealNumber(double value) implements Expr {
        @Override
        public String toString() {
            return toSExpr();
        }
    }

    /// A null that takes the type of the operand beside it.
    record Null() implements Expr {
        @Override
        public String toString() {
            return toSExpr();
        }
    }

    /// A whole column of values. Two are equal when their names, types and values are.
    record Data(ColumnLiteral column) implements Expr {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Data(ColumnLiteral that)
                    && column.name().equals(that.name())
                    && column.dtype().equals(that.dtype())
                    && column.length() == that.length()
                    && LongStream.range(0, column.length())
                            .allMatch(row -> Objects.equals(column.get(row), that.get(row)));
        }

        @Override
        public int hashCode() {
            return Objects.hash(column.name(), column.dtype(), column.length());
        }

        @Override
        public String toString() {
            return toSExpr();
        }
    }
}
