package io.broadhead.expr.catalog;

import static java.util.Objects.requireNonNull;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.expr.FunctionOptions;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Option;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.stream.Collectors;

/// A row-wise function.
///
/// @param name its canonical name in the grammar
/// @param aliases other names that the grammar reads
/// @param summary one sentence for the reference page
/// @param defaults its options, whose values its type rule and body see as constants after the arguments
public record ScalarFunction(
        String name,
        List<String> aliases,
        String summary,
        TypeRule types,
        Nulls nulls,
        Syntax syntax,
        Body body,
        Failure failure,
        FunctionOptions defaults) {

    /// How nulls among the arguments affect the result.
    public enum Nulls {
        /// The result is null where any argument is.
        PROPAGATE,
        /// The body decides.
        OWN
    }

    /// What is particular about a call's arguments.
    public enum Syntax {
        PLAIN,
        /// The second is printed as a bare string.
        PATTERN,
        /// Conditions and values alternate, and a last value follows. The first value names the result.
        BRANCHES,
        /// All but the first are literals.
        SET,
        /// Their names count too: the type rule sees them as string constants after the arguments.
        FIELDS
    }

    /// Computes the result's words by calling methods of `io.broadhead.expr.body`. The function can fail exactly when
    /// this calls [Site#failIf].
    public interface Body {
        List<Op> emit(Site site);
    }

    /// A body whose result is one word.
    interface WordBody {
        Op emit(Site site);
    }

    /// Words the error for a row that failed.
    public interface Failure {
        String describe(Term.Apply term, List<String> operands);
    }

    static ScalarFunction of(String name, String summary, TypeRule types, WordBody body) {
        return ofWords(name, summary, types, site -> List.of(body.emit(site)));
    }

    static ScalarFunction ofWords(String name, String summary, TypeRule types, Body body) {
        return new ScalarFunction(
                name,
                List.of(),
                summary,
                types,
                Nulls.PROPAGATE,
                Syntax.PLAIN,
                body,
                ScalarFunction::overflow,
                FunctionOptions.NONE);
    }

    private static String overflow(Term.Apply term, List<String> operands) {
        List<String> arguments = operands.subList(
                0, operands.size() - term.function().defaults().names().size());
        return term.function().name() + "(" + String.join(", ", arguments) + ") overflows " + term.type();
    }

    ScalarFunction alias(String... others) {
        return new ScalarFunction(name, List.of(others), summary, types, nulls, syntax, body, failure, defaults);
    }

    ScalarFunction computed(TypeRule rule, Body replacement) {
        return new ScalarFunction(name, aliases, summary, rule, nulls, syntax, replacement, failure, defaults);
    }

    ScalarFunction ownNulls() {
        return new ScalarFunction(name, aliases, summary, types, Nulls.OWN, syntax, body, failure, defaults);
    }

    ScalarFunction written(Syntax form) {
        return new ScalarFunction(name, aliases, summary, types, nulls, form, body, failure, defaults);
    }

    ScalarFunction failing(Failure wording) {
        return new ScalarFunction(name, aliases, summary, types, nulls, syntax, body, wording, defaults);
    }

    ScalarFunction options(Option... options) {
        return new ScalarFunction(
                name, aliases, summary, types, nulls, syntax, body, failure, FunctionOptions.of(options));
    }

    /// The values of the `declared` options, which are the last of a call's arguments.
    public static FunctionOptions optionsIn(List<Term> arguments, FunctionOptions declared) {
        FunctionOptions options = declared;
        int argument = arguments.size() - declared.names().size();
        for (String name : declared.names()) {
            options = options.with(
                    name,
                    requireNonNull(
                            ((Term.Constant) arguments.get(argument++)).value().value()));
        }
        return options;
    }

    /// Checks what can be checked without types.
    public void checkArguments(List<Expr> arguments) {
        int count = arguments.size();
        if (count < types.fewest() || count > types.most()) {
            throw new InvalidQueryException(name + " takes " + (types.fewest() < types.most() ? "at least " : "")
                    + types.fewest() + (types.fewest() == 1 ? " argument" : " arguments") + ", not " + count);
        }
        if (syntax == Syntax.BRANCHES && count % 2 == 0) {
            throw new InvalidQueryException(name + " takes pairs of a condition and a value, then a last value");
        }
        for (Expr member : syntax == Syntax.SET ? arguments.subList(1, count) : List.<Expr>of()) {
            if (member instanceof Compound
                    || member instanceof Expr.Col
                    || member instanceof ColumnSelector
                    || member instanceof Expr.Data) {
                throw new InvalidQueryException(name + " takes literals after its first argument, not " + member);
            }
        }
    }

    /// Type-checks a call.
    public Term apply(List<Operand> operands) {
        TypeRule.Typing typing = types.resolver().apply(operands).orElseThrow(() -> {
            String given =
                    operands.stream().map(Operand::type).map(DataType::toString).collect(Collectors.joining(", "));
            return new InvalidQueryException(name + " takes " + types.accepts() + ", not (" + given + ")");
        });
        return body == Composed.BODY
                ? typing.arguments().getFirst()
                : new Term.Apply(this, typing.arguments(), typing.result());
    }
}
