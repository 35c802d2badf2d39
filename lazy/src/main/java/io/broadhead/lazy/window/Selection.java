package io.broadhead.lazy.window;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Catalog;
import io.broadhead.expr.typed.Reduction;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Some rows of each partition, in an order.
///
/// @param keys what makes the partitions
/// @param mask a Boolean with no nulls that is true at those rows, or null if they are all
/// @param order ties come in the input's order
public record Selection(List<Term> keys, @Nullable Term mask, List<Reduction.Key> order) {
    public static Selection of(List<Term> keys) {
        return new Selection(keys, null, List.of());
    }

    /// The rows among these where a condition is true. It raises at no others.
    public Selection where(Term condition) {
        return new Selection(keys, Catalog.call("fill_null", guard(condition), constant(false)), order);
    }

    /// These rows after a stable sort.
    Selection sortedBy(List<Reduction.Key> first) {
        return new Selection(
                keys, mask, Stream.concat(first.stream(), order.stream()).toList());
    }

    Selection unordered() {
        return new Selection(keys, mask, List.of());
    }

    /// These rows, with each partition split by more keys.
    Selection split(List<Term> more) {
        return split(more, UnaryOperator.identity());
    }

    /// Each further key is put through `keep` once it is guarded.
    Selection split(List<Term> more, UnaryOperator<Term> keep) {
        return new Selection(
                Stream.concat(keys.stream(), more.stream().map(this::guard).map(keep))
                        .distinct()
                        .toList(),
                mask,
                order);
    }

    /// Keys that also put the other rows into partitions of their own, where window functions do not see them.
    List<Term> separatingKeys() {
        return Stream.concat(keys.stream(), Stream.ofNullable(mask)).toList();
    }

    /// A term that is null at the other rows, and so does not raise there.
    public Term guard(Term term) {
        return mask == null ? term : onlyWhere(mask, term);
    }

    static Term onlyWhere(Term condition, Term term) {
        return Catalog.call(
                "case_when",
                condition,
                term,
                new Term.Constant(Scalar.of(term.type().decoded(), null)));
    }

    /// An aggregate of these rows.
    Reduction restrict(Reduction all) {
        return (mask == null ? all : all.filtered(mask)).ordered(order);
    }

    static Term constant(boolean value) {
        return new Term.Constant(Scalar.of(DataType.BOOLEAN, value));
    }

    static Term constant(long value) {
        return new Term.Constant(Scalar.of(DataType.INT64, value));
    }
}
