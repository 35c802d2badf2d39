package io.broadhead.property.relational;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.property.generate.Dice;
import java.util.List;

/// Draws formulas over a schema.
record Formulas(Schema schema, Pool pool, Dice dice) {
    private static final List<String> SYMBOLS = List.of("=", "<>", "<>", "<", "<=", "<=", ">", ">=", ">=");

    String column() {
        return dice.pick(schema.names());
    }

    /// A column of the same kind, which may be the same one.
    String like(String column) {
        return dice.pick(schema.names().stream()
                .filter(name -> Kind.of(name) == Kind.of(column))
                .toList());
    }

    /// A Boolean that holds more often than not, and that often holds on nulls.
    Formula condition() {
        String column = column();
        Formula stored = Formula.column(column);
        return switch (dice.between(1, 14)) {
            case 1 -> Formula.of(Formula.Op.AND, condition(), test(column));
            case 2, 3 -> Formula.of(Formula.Op.OR, condition(), test(column));
            case 4 -> alternatives(column, column());
            case 5 -> Formula.of(Formula.Op.NOT, dice.oneIn(2) ? Formula.of(Formula.Op.IS_NULL, stored) : condition());
            case 6 -> Formula.of(Formula.Op.OR, Formula.of(Formula.Op.IS_NULL, stored), test(column));
            case 7, 8 -> stored.compared(dice.pick(SYMBOLS), Formula.column(like(column)));
            case 9 -> fallible(column);
            case 10, 11 ->
                fallible(schema.names().stream()
                        .filter(name -> Kind.of(name) == Kind.STRING)
                        .reduce((a, b) -> dice.oneIn(2) ? a : b)
                        .orElse(column));
            default -> test(column);
        };
    }

    Formula comparison(String left, String right) {
        return Formula.column(left).compared(dice.pick(SYMBOLS), Formula.column(right));
    }

    /// A value of the column's kind.
    Formula value(String column) {
        Formula stored = Formula.column(column);
        Formula other = dice.oneIn(2) ? Formula.column(like(column)) : literal(column);
        return switch (dice.between(1, 6)) {
            case 1, 2 -> Formula.of(Formula.Op.COALESCE, stored, other);
            case 3 -> Formula.of(Formula.Op.WHEN, test(column()), stored, other);
            case 4 -> isInteger(column) ? Formula.of(Formula.Op.NARROW, stored) : other;
            default -> shifted(column);
        };
    }

    /// A value that tells as many rows apart as the column does.
    Formula shifted(String column) {
        Formula stored = Formula.column(column);
        return Kind.of(column) == Kind.NUMBER ? Formula.of(Formula.Op.NEXT, stored) : stored;
    }

    private Formula test(String column) {
        if (dice.oneIn(8) && Kind.of(column) == Kind.STRING) {
            return new Formula(
                    Formula.Op.IS_IN, List.of(Formula.column(column)), dice.several(2, 4, () -> pool.literal(column)));
        }
        return (dice.oneIn(5) ? value(column) : Formula.column(column)).compared(dice.pick(SYMBOLS), literal(column));
    }

    /// Pairs of tests on two columns, from which an optimizer can derive a test on each.
    private Formula alternatives(String first, String second) {
        Formula shared = test(first);
        return dice
                .several(2, 3, () -> Formula.of(Formula.Op.AND, dice.oneIn(3) ? shared : test(first), test(second)))
                .stream()
                .reduce((a, b) -> Formula.of(Formula.Op.OR, a, b))
                .orElseThrow();
    }

    /// A test that raises on some values, unless its own guard or an earlier step has removed them.
    private Formula fallible(String column) {
        if (Kind.of(column) != Kind.STRING) {
            return shifted(column).compared(dice.pick(SYMBOLS), literal(column));
        }
        Formula stored = Formula.column(column);
        Formula test = Formula.of(Formula.Op.PARSE, stored).compared(dice.pick(SYMBOLS), Formula.literal(2));
        return dice.oneIn(2) ? test : Formula.of(Formula.Op.AND, stored.compared("<", Formula.literal("a")), test);
    }

    private Formula literal(String column) {
        return Formula.literal(pool.literal(column));
    }

    private boolean isInteger(String column) {
        return schema.dtype(column).decoded() instanceof DataType.Int;
    }
}
