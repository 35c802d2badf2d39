package io.broadhead.property.relational;

import static java.util.Objects.requireNonNull;

import io.broadhead.DataFrame;
import io.broadhead.LazyFrame;
import io.broadhead.Series;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes formulas in SQL, with Broadhead's meaning. Where Broadhead would raise, the SQL gives null, and
/// [#fails] says so.
///
/// @param columns the SQL for each of the schema's columns
record Scope(Schema schema, Map<String, String> columns) {
    /// The columns of the table that goes by `alias`.
    static Scope of(Schema schema, String alias) {
        return new Scope(
                schema, schema.names().stream().collect(Collectors.toMap(name -> name, name -> alias + "." + name)));
    }

    /// A frame of this schema, to ask for types.
    static LazyFrame empty(Schema schema) {
        return DataFrame.of(schema.names().stream()
                        .map(name -> Series.of(name, schema.dtype(name), List.of()))
                        .toList())
                .lazy();
    }

    DataType type(Formula formula) {
        return formula.name()
                .map(schema::dtype)
                .orElseGet(() ->
                        empty(schema).select(formula.expr()).schema().dtypes().getFirst())
                .decoded();
    }

    boolean isFloat(Formula formula) {
        return type(formula) instanceof DataType.Floating;
    }

    String sql(Formula formula) {
        Object[] of = formula.operands().stream().map(this::sql).toArray();
        return switch (formula.op()) {
            case COLUMN -> requireNonNull(columns.get(formula.value()));
            case LITERAL -> Cells.literal(formula.value());
            case COMPARE -> compare(formula, of[0], of[1]);
            case AND -> "(%s AND %s)".formatted(of);
            case OR -> "(%s OR %s)".formatted(of);
            case NOT -> "(NOT %s)".formatted(of);
            case IS_NULL -> "(%s IS NULL)".formatted(of);
            case IS_IN ->
                ((List<?>) formula.value())
                        .stream()
                                .map(member ->
                                        sql(formula.operands().getFirst().compared("=", Formula.literal(member))))
                                .collect(Collectors.joining(" OR ", "(", ")"));
            case COALESCE -> "coalesce(%s, %s)".formatted(as(formula, of[0]), as(formula, of[1]));
            case WHEN -> "CASE WHEN %s THEN %s ELSE %s END".formatted(of[0], as(formula, of[1]), as(formula, of[2]));
            case NEXT ->
                as(
                        formula,
                        type(formula) instanceof DataType.Int ? of[0] + "::HUGEINT + 1" : as(formula, of[0]) + " + 1");
            case PARSE, NARROW -> as(formula, of[0]);
        };
    }

    /// A condition that holds on the rows where the formula may raise.
    String fails(Formula formula) {
        List<Formula> of = formula.operands();
        return switch (formula.op()) {
            case AND -> orThen(of.get(0), "IS NOT FALSE", fails(of.get(1)));
            case OR -> orThen(of.get(0), "IS NOT TRUE", fails(of.get(1)));
            case COALESCE -> orThen(of.get(0), "IS NULL", fails(of.get(1)));
            case WHEN ->
                any(Stream.of(
                        orThen(of.get(0), "IS TRUE", fails(of.get(1))),
                        orThen(of.get(0), "IS NOT TRUE", fails(of.get(2)))));
            case NEXT, PARSE -> orThen(of.get(0), "IS NOT NULL", sql(formula) + " IS NULL");
            case COLUMN, LITERAL, COMPARE, NOT, IS_NULL, IS_IN, NARROW -> fails(of);
        };
    }

    String fails(List<Formula> formulas) {
        return any(formulas.stream().map(this::fails));
    }

    private String orThen(Formula first, String test, String later) {
        return any(Stream.of(
                fails(first), later.equals("false") ? later : "(%s %s AND %s)".formatted(sql(first), test, later)));
    }

    private static String any(Stream<String> conditions) {
        return conditions
                .filter(condition -> !condition.equals("false"))
                .reduce("(%s OR %s)"::formatted)
                .orElse("false");
    }

    private String as(Formula typed, Object sql) {
        return "TRY_CAST(" + sql + " AS " + Cells.sqlType(type(typed)) + ")";
    }

    /// DuckDB's NaN equals itself and is the greatest number, which IEEE's is not. The other `CASE` is there
    /// because DuckDB 2.0 makes malformed Booleans of bare 128-bit comparisons.
    private String compare(Formula formula, Object left, Object right) {
        if (formula.operands().stream().noneMatch(this::isFloat)) {
            return "CASE WHEN %1$s IS NULL OR %3$s IS NULL THEN NULL WHEN %1$s %2$s %3$s THEN true ELSE false END"
                    .formatted(left, formula.value(), right);
        }
        Formula common = new Formula(Formula.Op.COALESCE, formula.operands(), "");
        return "CASE WHEN %1$s IS NULL OR %3$s IS NULL THEN NULL WHEN isnan(%1$s) OR isnan(%3$s) THEN %4$b ELSE %1$s %2$s %3$s END"
                .formatted(
                        as(common, left),
                        formula.value(),
                        as(common, right),
                        formula.value().equals("<>"));
    }
}
