package io.broadhead.expr;

import io.broadhead.expr.typed.Binder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// How [NameOps] derives an expression's name.
public sealed interface Naming {
    /// The new name of an expression that holds no selector.
    String nameOf(Expr expr);

    /// Its name in the grammar.
    String symbol();

    enum Rule implements Naming {
        KEEP,
        TO_LOWERCASE,
        TO_UPPERCASE;

        @Override
        public String nameOf(Expr expr) {
            return switch (this) {
                case KEEP ->
                    firstColumn(expr)
                            .orElseThrow(() -> new InvalidQueryException(
                                    Binder.abbreviated(expr) + " reads no column whose name it could keep"));
                case TO_LOWERCASE -> expr.outputName().toLowerCase(Locale.ROOT);
                case TO_UPPERCASE -> expr.outputName().toUpperCase(Locale.ROOT);
            };
        }

        private static Optional<String> firstColumn(Expr expr) {
            if (!(expr instanceof Compound compound)) {
                return expr instanceof Expr.Col || expr instanceof Expr.Data
                        ? Optional.of(expr.outputName())
                        : Optional.empty();
            }
            List<Expr> arguments = compound.arguments();
            for (int i = 0; i < arguments.size(); i++) {
                Optional<String> found = firstColumn(arguments.get((compound.namingArgument() + i) % arguments.size()));
                if (found.isPresent()) {
                    return found;
                }
            }
            return Optional.empty();
        }

        @Override
        public String symbol() {
            return "name_" + name().toLowerCase(Locale.ROOT);
        }
    }

    record Mapped(UnaryOperator<String> mapping) implements Naming {
        @Override
        public String nameOf(Expr expr) {
            return mapping.apply(expr.outputName());
        }

        @Override
        public String symbol() {
            return "name_map";
        }
    }
}
