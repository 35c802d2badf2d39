package io.broadhead.expr.catalog;

import static io.broadhead.expr.catalog.OnVectors.NEVER_FAILS;
import static io.broadhead.expr.catalog.ScalarFunction.ofWords;

import io.broadhead.expr.ColumnSelector;
import io.broadhead.expr.Compound;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Scalar;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Suggestions;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Building structs, and taking them and unions apart.
public final class StructFunctions {
    private static final String MAKE = "make_struct";
    private static final String FIELD = "struct_field";

    private StructFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ofWords(
                                MAKE,
                                "A struct with a field for each argument, under its name. Never null.",
                                new TypeRule("any values", 1, TypeRule.ANY_NUMBER, StructFunctions::make),
                                NEVER_FAILS)
                        .ownNulls()
                        .written(ScalarFunction.Syntax.FIELDS),
                ofWords(
                                FIELD,
                                "A struct's field or a union's variant, by its name or its index. Several of these are a"
                                        + " path.",
                                new TypeRule(
                                        "a struct or a union, and literal names or indices",
                                        2,
                                        TypeRule.ANY_NUMBER,
                                        StructFunctions::field),
                                NEVER_FAILS)
                        .written(ScalarFunction.Syntax.PATTERN),
                ofWords(
                                "struct_with_fields",
                                "A struct with more fields, which replace those of their names. Null where it was.",
                                new TypeRule(
                                        "a struct and any values", 2, TypeRule.ANY_NUMBER, StructFunctions::withFields),
                                NEVER_FAILS)
                        .ownNulls()
                        .written(ScalarFunction.Syntax.FIELDS),
                ofWords(
                                "struct_rename_fields",
                                "The same fields under other names.",
                                new TypeRule(
                                        "a struct and a literal name for each field",
                                        2,
                                        TypeRule.ANY_NUMBER,
                                        StructFunctions::renamed),
                                NEVER_FAILS)
                        .written(ScalarFunction.Syntax.SET),
                ofWords(
                        "union_variant",
                        "The name of a union's variant, as an enum.",
                        ListRules.rule(
                                "a union",
                                type -> type.decoded() instanceof DataType.UnionOf union
                                        ? Optional.of(
                                                DataType.enumOf(union.variants().names()))
                                        : Optional.empty()),
                        NEVER_FAILS));
    }

    /// A field of a struct that is built on the spot is the term that it is built from. Any other term stays as it is.
    public static Term fold(Term term) {
        return term instanceof Term.Apply field
                        && field.is(FIELD)
                        && field.arguments().getFirst() instanceof Term.Apply struct
                        && struct.is(MAKE)
                ? struct.arguments().get(position(field))
                : term;
    }

    /// Which of the stored children a call of `struct_field` reads.
    public static int position(Term.Apply field) {
        DataType whole = field.arguments().getFirst().type().decoded();
        return fields(whole).orElseThrow().indexOf(name(field.arguments().getLast()))
                + (whole instanceof DataType.UnionOf ? 1 : 0);
    }

    /// Whether a call stands for one for each field that a selector takes from its struct.
    public static boolean selectsFields(Compound call) {
        return call.head() instanceof Compound.Call head
                && head.function().equals(FIELD)
                && call.arguments().size() == 2
                && call.arguments().getLast() instanceof ColumnSelector;
    }

    /// The fields of a struct, or the variants of a union.
    public static Optional<Schema> fields(DataType type) {
        return switch (type.decoded()) {
            case DataType.StructOf(Schema fields) -> Optional.of(fields);
            case DataType.UnionOf union -> Optional.of(union.variants());
            default -> Optional.empty();
        };
    }

    private static String name(Term constant) {
        return ((Term.Constant) constant).value().asString();
    }

    /// The arguments of a call that is [ScalarFunction.Syntax#FIELDS], without the names that follow them.
    private static List<Term> values(List<Operand> operands) {
        return ListRules.terms(operands.subList(0, operands.size() / 2));
    }

    private static List<String> names(List<Operand> operands) {
        return ListRules.names(operands.subList(operands.size() / 2, operands.size()))
                .orElseThrow();
    }

    private static Schema schema(List<String> names, List<Term> values) {
        return Schema.of(names, values.stream().map(Term::type).toList());
    }

    private static Optional<TypeRule.Typing> make(List<Operand> operands) {
        List<Term> values = values(operands);
        return Optional.of(new TypeRule.Typing(values, DataType.struct(schema(names(operands), values))));
    }

    /// The body is left one step of the path, by name.
    private static Optional<TypeRule.Typing> field(List<Operand> operands) {
        Term whole = operands.size() == 2
                ? operands.getFirst().term()
                : Catalog.named(FIELD).apply(operands.subList(0, operands.size() - 1));
        return fields(whole.type())
                .flatMap(fields -> nameOf(operands.getLast().term(), fields)
                        .map(name -> new TypeRule.Typing(
                                List.of(whole, new Term.Constant(Scalar.of(DataType.STRING, name))),
                                fields.dtype(name))));
    }

    private static Optional<String> nameOf(Term key, Schema fields) {
        if (ListRules.literal(key) instanceof String name) {
            if (!fields.contains(name)) {
                throw new InvalidQueryException(Suggestions.unknown("field", name, fields.names()));
            }
            return Optional.of(name);
        }
        if (!(key.type() instanceof DataType.Int && ListRules.literal(key) instanceof Number number)) {
            return Optional.empty();
        }
        if (number.doubleValue() < -fields.size() || number.doubleValue() >= fields.size()) {
            throw new InvalidQueryException("no field " + number + " among " + fields.size() + " fields");
        }
        return Optional.of(fields.names().get(Math.floorMod(number.intValue(), fields.size())));
    }

    /// The body is left the struct, the values, and then the position of each among the result's fields.
    private static Optional<TypeRule.Typing> withFields(List<Operand> operands) {
        if (!(operands.getFirst().type() instanceof DataType.StructOf(Schema old))) {
            return Optional.empty();
        }
        List<Term> terms = new ArrayList<>(values(operands));
        Schema added = schema(names(operands).subList(1, terms.size()), terms.subList(1, terms.size()));
        List<String> names = Stream.concat(old.names().stream(), added.names().stream())
                .distinct()
                .toList();
        added.names().forEach(name -> terms.add(new Term.Constant(Scalar.of(DataType.INT32, names.indexOf(name)))));
        List<DataType> types = names.stream()
                .map(name -> (added.contains(name) ? added : old).dtype(name))
                .toList();
        return Optional.of(new TypeRule.Typing(terms, DataType.struct(Schema.of(names, types))));
    }

    private static Optional<TypeRule.Typing> renamed(List<Operand> operands) {
        return operands.getFirst().type() instanceof DataType.StructOf(Schema old) && old.size() == operands.size() - 1
                ? ListRules.names(operands.subList(1, operands.size()))
                        .map(names -> new TypeRule.Typing(
                                List.of(operands.getFirst().term()), DataType.struct(Schema.of(names, old.dtypes()))))
                : Optional.empty();
    }
}
