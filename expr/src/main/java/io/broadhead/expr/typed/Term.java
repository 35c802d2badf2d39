package io.broadhead.expr.typed;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Exprs;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.catalog.Casts;
import io.broadhead.expr.catalog.ScalarFunction;
import io.broadhead.expr.catalog.Supplied;
import io.broadhead.expr.scalar.Lowering;
import io.broadhead.expr.scalar.Words;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A type-checked, row-wise expression.
public sealed interface Term {
    DataType type();

    record Column(String name, DataType type) implements Term {}

    record Constant(Scalar value) implements Term {
        @Override
        public DataType type() {
            return value.dtype();
        }

        /// Boxed NaNs are all equal, but `signbit` and the total order tell them apart.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant that && value.equals(that.value) && floatBits() == that.floatBits();
        }

        @Override
        public int hashCode() {
            return value.hashCode();
        }

        private long floatBits() {
            Object boxed = value.value();
            return boxed instanceof Float || boxed instanceof Double ? Words.low(type(), boxed) : 0;
        }
    }

    /// A function of arguments that already have the types that its body takes.
    final class Apply implements Term {
        private final ScalarFunction function;
        private final List<Term> arguments;
        private final DataType type;
        private final int hash;

        public Apply(ScalarFunction function, List<Term> arguments, DataType type) {
            this.function = function;
            this.arguments = List.copyOf(arguments);
            this.type = type;
            this.hash = Objects.hash(function.name(), this.arguments, type);
        }

        public ScalarFunction function() {
            return function;
        }

        public List<Term> arguments() {
            return arguments;
        }

        @Override
        public DataType type() {
            return type;
        }

        public boolean is(String name) {
            return function.name().equals(name);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other
                    || (other instanceof Apply that
                            && hash == that.hash
                            && that.is(function.name())
                            && type.equals(that.type)
                            && (!(function.body() instanceof Supplied work) || work.equals(that.function.body()))
                            && arguments.equals(that.arguments));
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    /// Rebuilds the tree from the leaves up, passing each node through `rule`.
    default Term rewrite(UnaryOperator<Term> rule) {
        if (!(this instanceof Apply apply)) {
            return rule.apply(this);
        }
        List<Term> arguments = new ArrayList<>();
        for (Term argument : apply.arguments) {
            arguments.add(argument.rewrite(rule));
        }
        return rule.apply(arguments.equals(apply.arguments) ? apply : new Apply(apply.function, arguments, apply.type));
    }

    /// Visits every node, parents first, once for each place where it appears.
    default void walk(Consumer<Term> visitor) {
        visitor.accept(this);
        if (this instanceof Apply apply) {
            for (Term argument : apply.arguments) {
                argument.walk(visitor);
            }
        }
    }

    /// The names of the columns that are read, in order of first use.
    default Set<String> columns() {
        Set<String> names = new LinkedHashSet<>();
        walk(term -> {
            if (term instanceof Column column) {
                names.add(column.name());
            }
        });
        return names;
    }

    /// Whether some row could make this raise.
    default boolean canFail() {
        return this instanceof Apply && !Lowering.forAnyRow(this).failed().isFalse();
    }

    /// Text in the manner of the grammar, for plans and messages.
    default String describe() {
        return switch (this) {
            case Column column -> Exprs.col(column.name()).toSExpr();
            case Constant(Scalar value)
            when value.value() instanceof ByteString bytes && bytes.length() > 24 ->
                "(binary of " + bytes.length() + " bytes)";
            case Constant constant -> Exprs.lit(constant.value()).toSExpr();
            case Apply apply -> {
                StringJoiner text = new StringJoiner(" ", "(", ")").add(apply.function.name());
                for (Term argument : apply.arguments) {
                    text.add(argument.describe());
                }
                if (apply.function.body() instanceof Supplied work) {
                    text.add(work.describe());
                }
                yield (Casts.isCast(apply.function) ? text.add(apply.type.toString()) : text).toString();
            }
        };
    }
}
