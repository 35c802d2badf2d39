package io.broadhead.expr.catalog;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Building structs, and taking them apart.
public final class StructFunctions {
    private static final String MAKE = "make_struct";
    private static final String FIELD = "struct_field";

    private StructFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords(
                                MAKE,
                                "A struct with a field for each argument, under its name. Never null.",
                                new TypeRule("any values", 1, TypeRule.ANY_NUMBER, StructFunctions::make),
                                OnVectors.NEVER_FAILS)
                        .ownNulls()
                        .written(ScalarFunction.Syntax.FIELDS),
                ScalarFunction.ofWords(
                                FIELD,
                                "One field of a struct.",
                                new TypeRule("a struct and a field's name", 2, 2, StructFunctions::field),
                                OnVectors.NEVER_FAILS)
                        .written(ScalarFunction.Syntax.PATTERN));
    }

    /// A field of a struct that is built on the spot is the term that it is built from. Any other term stays as
    /// it is.
    public static Term fold(Term term) {
        return term instanceof Term.Apply field
                        && field.is(FIELD)
                        && field.arguments().getFirst() instanceof Term.Apply struct
                        && struct.is(MAKE)
                ? struct.arguments().get(position(field))
                : term;
    }

    /// Which field a call of `struct_field` reads.
    public static int position(Term.Apply field) {
        return ((DataType.StructOf) field.arguments().getFirst().type().decoded())
                .fields()
                .indexOf(name(field.arguments().getLast()));
    }

    private static String name(Term constant) {
        return ((Term.Constant) constant).value().asString();
    }

    private static Optional<TypeRule.Typing> make(List<Operand> operands) {
        List<Term> terms = operands.stream().map(Operand::term).toList();
        List<Term> values = terms.subList(0, terms.size() / 2);
        Schema fields = Schema.of(
                terms.stream().skip(values.size()).map(StructFunctions::name).toList(),
                values.stream().map(Term::type).toList());
        return Optional.of(new TypeRule.Typing(values, DataType.struct(fields)));
    }

    private static Optional<TypeRule.Typing> field(List<Operand> operands) {
        if (!(operands.getFirst().type() instanceof DataType.StructOf(Schema fields))
                || !(operands.getLast().term() instanceof Term.Constant(Scalar literal))
                || !(literal.value() instanceof String name)) {
            return Optional.empty();
        }
        if (!fields.contains(name)) {
            throw new InvalidQueryException(Suggestions.unknown("field", name, fields.names()));
        }
        return Optional.of(
                new TypeRule.Typing(operands.stream().map(Operand::term).toList(), fields.dtype(name)));
    }
}
