package io.broadhead.expr.catalog;

import static io.broadhead.expr.Evaluation.bind;
import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.Aggregation;
import io.broadhead.expr.Expr;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.typed.Reduction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeRulesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            add         | i8               | i32              | i32
            add         | u8               | u32              | u32
            add         | u8               | i8               | i16
            add         | u32              | i16              | i64
            add         | u16              | i64              | i64
            add         | i64              | f32              | f32
            add         | f32              | f64              | f64
            add         | (dictionary i8)  | i8               | i8
            add         | (decimal 15 2)   | (decimal 5 4)    | (decimal 18 4)
            add         | (decimal 15 2)   | i32              | (decimal 16 2)
            add         | (decimal 38 0)   | (decimal 38 10)  | (decimal 38 10)
            add         | (decimal 5 2)    | f32              | f64
            mul         | (decimal 15 2)   | (decimal 16 2)   | (decimal 32 4)
            mul         | (decimal 32 4)   | (decimal 16 2)   | (decimal 38 6)
            div         | i8               | i16              | i16
            div         | (decimal 5 2)    | i8               | f64
            true_divide | i8               | i8               | f64
            true_divide | u64              | i8               | f64
            true_divide | f32              | i64              | f32
            lt          | u64              | i64              | bool
            lt          | date             | (timestamp ns)   | bool
            eq          | (dictionary str) | str              | bool
            coalesce    | (decimal 5 4)    | i16              | (decimal 9 4)
            coalesce    | (timestamp s)    | (timestamp us)   | (timestamp us)
            """)
    void twoColumnsMeetInOneType(String function, String left, String right, String result) {
        assertThat(bind(col(left).call(function, col(right))).type()).hasToString(result);
        assertThat(bind(col(right).call(function, col(left))).type()).hasToString(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (int 1)                                          | i64
            (int 9223372036854775808)                        | u64
            (float 1)                                        | f64
            (null)                                           | bool
            (add (int 1) (float 1))                          | f64
            (add (col "i8") (int 127))                       | i8
            (add (col "i8") (int 128))                       | i16
            (add (col "u8") (int 256))                       | u16
            (add (col "u8") (int -1))                        | i16
            (add (col "i8") (i64 1))                         | i64
            (add (col "i8") (null))                          | i8
            (add (col "i8") (float 1))                       | f64
            (add (col "f32") (float 0.1))                    | f32
            (add (col "f32") (int 16777216))                 | f32
            (add (col "f32") (int 16777217))                 | f64
            (sub (int 1) (col "(decimal 15 2)"))             | (decimal 16 2)
            (mul (col "(decimal 15 2)") (int 3))             | (decimal 17 2)
            (mul (col "(decimal 15 2)") (float 0.05))        | (decimal 18 4)
            (add (col "(decimal 15 2)") (float nan))         | f64
            (coalesce (col "u8") (col "i8") (int 300))       | i16
            (coalesce (col "i8") (col "(decimal 5 2)") (float 0.5)) | (decimal 5 2)
            (case_when (null) (int 1) (col "u16"))           | u16
            (sqrt (col "i32"))                               | f64
            (sqrt (col "f32"))                               | f32
            (round (col "i32"))                              | i32
            """)
    void anUntypedLiteralFollowsTheOperandsBesideIt(String text, String result) {
        assertThat(bind(text).type()).hasToString(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (add (col "str") (int 1))                    | add takes numbers or temporal values, not (str, i64)
            (add (col "bool") (col "bool"))              | add takes numbers or temporal values, not (bool, bool)
            (add (col "u64") (col "i8"))                 | no integer type holds both u64 and i8; cast one of them
            (add (col "u64") (int -1))                   | no integer type holds both u64 and i64
            (mul (col "(decimal 38 20)") (col "(decimal 38 20)")) | the result would have 40 digits after the point
            (gt (col "date") (str "2024-01-01"))         | gt takes numbers, strings, Booleans, times, lists or structs
            (eq (col "(timestamp s)") (null (timestamp s "UTC"))) | eq takes numbers, strings, Booleans, times, lists or structs
            (and (col "bool") (int 1))                   | and takes Booleans, not (bool, i64)
            (bit_and (col "f64") (int 1))                | bit_and takes integers, not (f64, i64)
            (if_else (col "i8") (int 1) (int 2))         | if_else takes Boolean conditions
            (fill_null (col "str") (int 0))              | fill_null takes values of one kind
            (contains (col "i8") "1")                    | contains takes two strings, or binary and either, not (i8, str)
            (cast (col "date") f64)                      | there is no cast from date to f64
            (cast (col "f64") date)                      | there is no cast from f64 to date
            (cast (col "date") (time s))                 | there is no cast from date
            """)
    void aMismatchNamesTheTypesAndQuotesTheExpression(String text, String problem) {
        assertThatThrownBy(() -> bind(text))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessageStartingWith(problem)
                .hasMessageEndingWith(", in " + Expr.parse(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SUM   | i8               | i64
            SUM   | u8               | u64
            SUM   | bool             | u64
            SUM   | f32              | f64
            SUM   | (decimal 5 2)    | (decimal 38 2)
            MEAN  | (decimal 5 2)    | f64
            MIN   | i16              | i16
            MAX   | (dictionary str) | str
            COUNT | date             | i64
            """)
    void anAggregateHasItsOwnType(Aggregation function, String argument, String result) {
        assertThat(Reduction.of(function, bind(col(argument))).type()).hasToString(result);
    }

    @ParameterizedTest
    @CsvSource({"SUM, str", "MEAN, date"})
    void onlyNumbersAndBooleansAddUp(Aggregation function, String type) {
        assertThatThrownBy(() -> Reduction.of(function, bind(col(type))))
                .isInstanceOf(InvalidQueryException.class)
                .hasMessage("%s takes numbers or Booleans, but (col \"%s\") is %s", function.symbol(), type, type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (add (col "i8") (col "i8"))                              | false
            (add_checked (col "i8") (col "i8"))                      | true
            (add_checked (col "f64") (col "i64"))                    | false
            (multiply_checked (col "(decimal 15 2)") (col "i8"))     | false
            (multiply_checked (col "(decimal 38 2)") (col "i8"))     | true
            (cast (col "i8") i64)                                    | false
            (cast (col "i64") i8)                                    | true
            (try_cast (col "i64") i8)                                | false
            (and_kleene (bool false) (cast (col "str") bool))        | false
            """)
    void aTermKnowsWhetherSomeRowCouldRaise(String text, boolean canFail) {
        assertThat(bind(text).canFail()).isEqualTo(canFail);
    }
}
