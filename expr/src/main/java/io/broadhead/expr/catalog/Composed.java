package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The body of a function that is made of others. Type checking replaces its call, so the optimizer and the kernels
/// see only those.
enum Composed implements ScalarFunction.Body {
    BODY;

    /// @param composition gives nothing for operands that the function does not take
    static ScalarFunction of(
            String name,
            String summary,
            String accepts,
            int fewest,
            int most,
            Function<List<Operand>, Optional<Term>> composition) {
        TypeRule rule = new TypeRule(
                accepts,
                fewest,
                most,
                composition.andThen(found -> found.map(term -> new TypeRule.Typing(List.of(term), term.type()))));
        return ScalarFunction.ofWords(name, summary, rule, BODY).ownNulls();
    }

    /// A function that only compositions call, and which is in no family.
    static ScalarFunction part(String name, ScalarFunction.Body body) {
        return ScalarFunction.ofWords(name, "", new TypeRule("", 0, 0, _ -> Optional.empty()), body);
    }

    /// A call of a function that has a body of its own, if it takes these operands.
    static Optional<Term> call(String name, Operand... operands) {
        ScalarFunction function = Catalog.named(name);
        return function.types()
                .resolver()
                .apply(List.of(operands))
                .map(typing -> new Term.Apply(function, typing.arguments(), typing.result()));
    }

    /// `ifTrue` where a condition holds, and `otherwise` elsewhere.
    static Optional<Term> choice(Term condition, Operand ifTrue, Operand otherwise) {
        return call("case_when", typed(condition), ifTrue, otherwise);
    }

    static Operand typed(Term term) {
        return new Operand(term, false);
    }

    static Term constant(DataType type, @Nullable Object value) {
        return new Term.Constant(Scalar.of(type, value));
    }

    /// Joins terms in pairs, in order, so that the tree stays shallow however many there are.
    static <T> T inPairs(List<T> parts, BinaryOperator<T> join) {
        int half = parts.size() / 2;
        return half == 0
                ? parts.getFirst()
                : join.apply(inPairs(parts.subList(0, half), join), inPairs(parts.subList(half, parts.size()), join));
    }

    @Override
    public List<Op> emit(Site site) {
        throw new IllegalStateException("a composed function has no words");
    }
}
