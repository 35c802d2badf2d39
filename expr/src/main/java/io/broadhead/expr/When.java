package io.broadhead.expr;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A condition that awaits its value. See [Exprs#when].
public final class When {
    private final List<Expr> arguments;

    When(List<Expr> arguments) {
        this.arguments = arguments;
    }

    /// The value for rows that meet this condition and no earlier one. It is not computed for other rows.
    public Then then(@Nullable Object value) {
        return new Then(plus(arguments, value));
    }

    private static List<Expr> plus(List<Expr> arguments, @Nullable Object next) {
        return Stream.concat(arguments.stream(), Stream.of(Exprs.lit(next))).toList();
    }

    /// Branches that await another condition or the last value.
    public static final class Then {
        private final List<Expr> arguments;

        private Then(List<Expr> arguments) {
            this.arguments = arguments;
        }

        public When when(Expr condition) {
            return new When(plus(arguments, condition));
        }

        /// The value for rows that meet no condition. It may be null.
        public Expr otherwise(@Nullable Object value) {
            return new Compound(new Compound.Call("case_when"), plus(arguments, value));
        }
    }
}
