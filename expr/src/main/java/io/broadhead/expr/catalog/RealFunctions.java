package io.broadhead.expr.catalog;

import io.broadhead.expr.body.Floats;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Makes the entries of functions that take any numbers as floats, and compute in Float64.
final class RealFunctions {
    /// The closed range outside which a checked function raises. A NaN never does.
    ///
    /// @param words the range, for the reference page
    /// @param complaint what is wrong with operands outside it, as printed
    record Domain(double least, double greatest, String words, Function<List<String>, String> complaint) {
        static Domain of(double least, double greatest, String words) {
            return new Domain(least, greatest, words, _ -> "input is not " + words);
        }
    }

    private RealFunctions() {}

    /// A call of a body with as many Float64s as the function has arguments.
    static ScalarFunction of(String name, String summary, int arity, Class<?> owner, String body) {
        return ScalarFunction.of(name, summary, TypeRule.asFloats(arity), site -> call(site, owner, body));
    }

    /// A function of one argument, whose body has its name.
    static ScalarFunction of(String name, String summary, Class<?> owner) {
        return of(name, summary, 1, owner, name);
    }

    static Op call(Site site, Class<?> owner, String body) {
        Object[] operands =
                IntStream.range(0, site.arity()).mapToObj(i -> operand(site, i)).toArray();
        return FloatFunctions.narrowed(site, site.call(owner, body, operands));
    }

    static Op operand(Site site, int argument) {
        return FloatFunctions.widened(site, site.word(argument));
    }

    /// A function, and its twin that raises where an argument is outside a domain.
    static List<ScalarFunction> withChecked(ScalarFunction plain, Domain domain) {
        String name = plain.name() + "_checked";
        ScalarFunction.Body body = site -> {
            for (int i = 0; i < site.arity(); i++) {
                site.failIf(site.call(Floats.class, "outside", operand(site, i), domain.least, domain.greatest));
            }
            return plain.body().emit(site);
        };
        return List.of(
                plain,
                ScalarFunction.ofWords(
                                name,
                                "As `" + plain.name() + "`, for numbers that are " + domain.words + ".",
                                plain.types(),
                                body)
                        .failing((_, operands) ->
                                name + "(" + String.join(", ", operands) + "): " + domain.complaint.apply(operands)));
    }
}
