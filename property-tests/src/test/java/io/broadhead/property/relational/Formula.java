package io.broadhead.property.relational;

import static io.broadhead.expr.Exprs.coalesce;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Expr;
import io.broadhead.property.generate.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/// A row-wise expression, from the few that [Scope] can also write in SQL.
///
/// @param value a column's name, a literal, or what a function takes beside its operands
record Formula(Op op, List<Formula> operands, Object value) {
    enum Op {
        COLUMN,
        LITERAL,
        /// By `=`, `<>`, `<`, `<=`, `>` or `>=`.
        COMPARE,
        AND,
        OR,
        NOT,
        IS_NULL,
        IS_IN,
        COALESCE,
        WHEN,
        /// Adds 1, which fails on the greatest integer of a type.
        NEXT,
        /// A strict cast of a string to i64.
        PARSE,
        /// An integer as an i8, or null.
        NARROW
    }

    static Formula column(String name) {
        return new Formula(Op.COLUMN, List.of(), name);
    }

    static Formula literal(Object value) {
        return new Formula(Op.LITERAL, List.of(), value);
    }

    static Formula of(Op op, Formula... operands) {
        return new Formula(op, List.of(operands), "");
    }

    Formula compared(String symbol, Formula other) {
        return new Formula(Op.COMPARE, List.of(this, other), symbol);
    }

    Optional<String> name() {
        return op == Op.COLUMN ? Optional.of((String) value) : Optional.empty();
    }

    Expr expr() {
        List<Expr> of = operands.stream().map(Formula::expr).toList();
        return switch (op) {
            case COLUMN -> col((String) value);
            case LITERAL -> lit(value);
            case COMPARE ->
                of.getFirst()
                        .call(
                                Map.of("=", "eq", "<>", "ne", "<", "lt", "<=", "le", ">", "gt", ">=", "ge")
                                        .get(value),
                                of.getLast());
            case AND -> of.getFirst().and(of.getLast());
            case OR -> of.getFirst().or(of.getLast());
            case NOT -> of.getFirst().not();
            case IS_NULL -> of.getFirst().isNull();
            case IS_IN -> of.getFirst().isIn(value);
            case COALESCE -> coalesce(of.getFirst(), of.getLast());
            case WHEN -> when(of.get(0)).then(of.get(1)).otherwise(of.get(2));
            case NEXT -> of.getFirst().add(1);
            case PARSE -> of.getFirst().cast(DataType.INT64);
            case NARROW -> of.getFirst().tryCast(DataType.INT8);
        };
    }

    /// Each operand of the same kind in place of the whole, and then each operand made simpler.
    Stream<Formula> simpler() {
        Stream<Formula> parts = switch (op) {
            case AND, OR, NOT, COALESCE, NEXT, NARROW -> operands.stream();
            case WHEN -> operands.stream().skip(1);
            case COLUMN, LITERAL, COMPARE, IS_NULL, IS_IN, PARSE -> Stream.empty();
        };
        return Stream.concat(
                parts, Lists.varied(operands, Formula::simpler).map(fewer -> new Formula(op, fewer, value)));
    }

    @Override
    public String toString() {
        return expr().toSExpr();
    }
}
