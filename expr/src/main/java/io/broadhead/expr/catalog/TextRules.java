package io.broadhead.expr.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/// Type rules for functions of strings, given one parameter at a time.
final class TextRules {
    /// What an argument may be.
    enum Takes {
        STRING,
        /// A string or binary.
        BYTES,
        /// What can be part of the first argument: a string, or binary if that is.
        PART,
        /// The same, as a literal that is not null.
        LITERAL,
        /// Any integer, which becomes i64.
        INTEGER
    }

    static final TypeRule STRING = of("a string", Takes.STRING);
    static final TypeRule BYTES = of("a string or binary", Takes.BYTES);
    static final TypeRule WITH_PART = of("two strings, or binary and either", Takes.BYTES, Takes.PART);
    static final TypeRule WITH_PATTERN = of("a string or binary, and a literal pattern", Takes.BYTES, Takes.LITERAL);

    private TextRules() {}

    /// The result has the first argument's type.
    static TypeRule of(String accepts, Takes... parameters) {
        return new TypeRule(
                accepts,
                parameters.length,
                parameters.length,
                operands -> resolve(operands, parameters.length, i -> parameters[i]));
    }

    /// A first argument and one or more of another kind, before some options.
    static TypeRule many(String accepts, Takes first, Takes rest, int options) {
        return new TypeRule(
                accepts,
                2,
                TypeRule.ANY_NUMBER,
                operands -> resolve(operands, operands.size() - options, i -> i == 0 ? first : rest));
    }

    /// A rule that goes on to look at the typed arguments, and either throws or gives the result's type.
    static TypeRule then(TypeRule rule, Function<List<Term>, DataType> result) {
        return new TypeRule(
                rule.accepts(),
                rule.fewest(),
                rule.most(),
                operands -> rule.resolver()
                        .apply(operands)
                        .map(typing -> new TypeRule.Typing(typing.arguments(), result.apply(typing.arguments()))));
    }

    /// A rule that also throws where `check` does.
    static TypeRule checked(TypeRule rule, Consumer<List<Term>> check) {
        return then(rule, arguments -> {
            check.accept(arguments);
            return subject(arguments);
        });
    }

    private static Optional<TypeRule.Typing> resolve(List<Operand> operands, int count, IntFunction<Takes> parameters) {
        List<Term> terms = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Takes takes = parameters.apply(i);
            Term term = Promotion.adapt(
                            List.of(operands.get(i)), takes == Takes.INTEGER ? DataType.INT64 : DataType.STRING)
                    .getFirst();
            DataType type = term.type().decoded();
            boolean isPart = type instanceof DataType.Text
                    || (type instanceof DataType.Binary && (i == 0 || subject(terms) instanceof DataType.Binary));
            boolean fits = switch (takes) {
                case STRING -> type instanceof DataType.Text;
                case BYTES, PART -> isPart;
                case LITERAL -> isPart && term instanceof Term.Constant && !Promotion.isNull(term);
                case INTEGER -> type instanceof DataType.Int;
            };
            if (!fits) {
                return Optional.empty();
            }
            terms.add(takes == Takes.INTEGER ? Casts.promote(term, DataType.INT64) : term);
        }
        operands.subList(count, operands.size()).forEach(option -> terms.add(option.term()));
        return Optional.of(new TypeRule.Typing(terms, subject(terms)));
    }

    static DataType subject(List<Term> arguments) {
        return arguments.getFirst().type().decoded();
    }

    static boolean onBytes(List<Term> arguments) {
        return subject(arguments) instanceof DataType.Binary;
    }

    /// The value of a literal or an option.
    static Scalar value(Term constant) {
        return ((Term.Constant) constant).value();
    }

    /// In which a [#literal] is bytes again.
    static Charset charset(List<Term> arguments) {
        return onBytes(arguments) ? StandardCharsets.ISO_8859_1 : UTF_8;
    }

    /// A literal argument. Beside binary it has one character for each of its bytes.
    static String literal(List<Term> arguments, int index) {
        Scalar value = value(arguments.get(index));
        byte[] bytes = value.value() instanceof ByteString binary
                ? binary.toByteArray()
                : value.asString().getBytes(UTF_8);
        return new String(bytes, charset(arguments));
    }
}
