package io.broadhead.expr;

import static io.broadhead.expr.Evaluation.evaluate;
import static io.broadhead.expr.Exprs.coalesce;
import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static io.broadhead.expr.Exprs.lit;
import static io.broadhead.expr.Exprs.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExprTest {
    static Stream<Arguments> fluentCalls() {
        Expr top = lit(Scalar.of(DataType.INT8, 127));
        Expr bottom = lit(Scalar.of(DataType.INT8, -128));
        return Stream.of(
                arguments(top.add(1), "error: add_checked(127, 1) overflows i8"),
                arguments(bottom.sub(1), "error: subtract_checked(-128, 1) overflows i8"),
                arguments(top.mul(2), "error: multiply_checked(127, 2) overflows i8"),
                arguments(bottom.neg(), "error: negate_checked(-128) overflows i8"),
                arguments(bottom.abs(), "error: abs_checked(-128) overflows i8"),
                arguments(top.addWrapping(1), "(i8 -128)"),
                arguments(bottom.subWrapping(1), "(i8 127)"),
                arguments(top.mulWrapping(2), "(i8 -2)"),
                arguments(top.negWrapping(), "(i8 -127)"),
                arguments(bottom.absWrapping(), "(i8 -128)"),
                arguments(lit(7).div(2), "(f64 3.5)"),
                arguments(lit(-7).floorDiv(2), "(i64 -4)"),
                arguments(lit(-7).mod(2), "(i64 1)"),
                arguments(lit(2.5).round(), "(f64 2.0)"),
                arguments(lit(2.5).roundHalfAwayFromZero(), "(f64 3.0)"),
                arguments(lit(9).sqrt().add(lit(0).exp()).add(lit(1).log()), "(f64 4.0)"),
                arguments(
                        lit(6).bitAnd(3)
                                .bitOr(8)
                                .bitXor(2)
                                .shiftLeft(2)
                                .shiftRight(1)
                                .bitNot(),
                        "(i64 -17)"),
                arguments(lit(null).and(false), "(bool false)"),
                arguments(lit(null).or(true).not(), "(bool false)"),
                arguments(lit(null).ifElse(1, 2), "(null i64)"),
                arguments(when(lit(null)).then(1).when(lit(true)).then(2).otherwise(3), "(i64 2)"),
                arguments(coalesce(null, "a", "b"), "(str \"a\")"),
                arguments(lit(null).fillNull(1.5f), "(f32 1.5)"),
                arguments(lit(3).isBetween(1, 3), "(bool true)"),
                arguments(lit(3).isIn(1, List.of(2, 3)), "(bool true)"),
                arguments(lit(3).isIn(), "(bool false)"),
                arguments(lit(null).isIn(1, null), "(null bool)"),
                arguments(lit("a.c").str().containsLiteral("."), "(bool true)"),
                arguments(lit("abc").str().startsWith("c"), "(bool false)"),
                arguments(lit("abc").str().endsWith("c"), "(bool true)"),
                arguments(lit(300).tryCast(DataType.INT8), "(null i8)"));
    }

    @ParameterizedTest
    @MethodSource("fluentCalls")
    void aFluentMethodMeansWhatItDoesInPolars(Expr expr, String result) {
        assertThat(evaluate(expr)).isEqualTo(result);
    }

    static Stream<Arguments> javaValues() {
        return Stream.of(
                arguments(null, "(null)"),
                arguments((byte) 1, "(int 1)"),
                arguments(1.5, "(float 1.5)"),
                arguments(1.5f, "(f32 1.5)"),
                arguments(new BigDecimal("0.050"), "(decimal 3 3 0.050)"),
                arguments(new BigDecimal("1E+3"), "(decimal 4 0 1000)"),
                arguments(LocalDate.of(2024, 1, 31), "(date 2024-01-31)"),
                arguments(LocalDateTime.of(2024, 1, 31, 12, 0), "(timestamp us 2024-01-31T12:00:00)"),
                arguments(Instant.ofEpochSecond(0, 1), "(timestamp ns \"UTC\" 1970-01-01T00:00:00.000000001Z)"));
    }

    @ParameterizedTest
    @MethodSource("javaValues")
    void aJavaValueIsALiteral(Object value, String text) {
        assertThat(lit(value)).hasToString(text).isEqualTo(Expr.parse(text));
    }

    @Test
    void aValueOfAnotherClassFailsAtTheCall() {
        assertThatThrownBy(() -> col("a").eq(new UUID(0, 0)))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageStartingWith("a java.util.UUID cannot be a literal");
    }

    @Test
    void aResultIsNamedAfterItsFirstOperand() {
        assertThat(List.of(
                        col("a").add(col("b")).sum(),
                        lit(1).add(col("b")),
                        when(col("p")).then(col("v")).otherwise(0),
                        col("a").isIn(1),
                        col("a").alias("x").alias("y").neg(),
                        len()))
                .map(Expr::outputName)
                .containsExactly("a", "literal", "v", "a", "y", "len");
    }

    @Test
    void literalsOfDifferentTypesOrZerosAreDifferentExpressions() {
        assertThat(List.of(lit(0), lit(0.0), lit(-0.0), lit(0f), lit(Scalar.of(DataType.INT64, 0)), lit("0")))
                .doesNotHaveDuplicates();
    }

    @Test
    void anExpressionBuiltTooDeepIsRefused() {
        assertThatThrownBy(() -> repeat(Compound.MAX_DEPTH + 1, expr -> expr.add(1)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("400 deep");
    }

    @Test
    void anExpressionThatDoublesAtEachStepIsRefusedLongBeforeThat() {
        assertThatThrownBy(() -> repeat(30, expr -> expr.add(expr)))
                .isInstanceOf(LimitException.class)
                .hasMessageContaining("1000000 nodes");
    }

    private static void repeat(int times, UnaryOperator<Expr> step) {
        Expr expr = col("a");
        for (int i = 0; i < times; i++) {
            expr = step.apply(expr);
        }
    }
}
