package io.broadhead.expr.catalog;

import static io.broadhead.expr.Evaluation.evaluate;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (i64 -128)                           | i8              | (i8 -128)
            (u64 9223372036854775807)            | i64             | (i64 9223372036854775807)
            (i64 9007199254740993)               | (decimal 20 2)  | (decimal 20 2 9007199254740993.00)
            (decimal 38 20 9007199254740993)     | i64             | (i64 9007199254740993)
            (decimal 5 2 -1.50)                  | (decimal 2 1)   | (decimal 2 1 -1.5)
            (decimal 5 2 0.10)                   | f64             | (f64 0.1)
            (i64 1152921504606846976)            | f32             | (f32 1.1529215e18)
            (f64 1e19)                           | u64             | (u64 10000000000000000000)
            (f64 -0.0)                           | u8              | (u8 0)
            (f64 0.1)                            | f32             | (f32 0.1)
            (f64 inf)                            | f32             | (f32 inf)
            (f64 0.125)                          | (decimal 3 2)   | (decimal 3 2 0.12)
            (f64 nan)                            | bool            | (bool true)
            (bool true)                          | (decimal 38 37) | (decimal 38 37 1.0000000000000000000000000000000000000)
            (bool false)                         | (decimal 2 2)   | (decimal 2 2 0.00)
            (str "-9223372036854775808")         | i64             | (i64 -9223372036854775808)
            (str "18446744073709551615")         | u64             | (u64 18446744073709551615)
            (str "+007")                         | u8              | (u8 7)
            (str "-Infinity")                    | f32             | (f32 -inf)
            (str "1.5e1")                        | (decimal 4 1)   | (decimal 4 1 15.0)
            (str "TRUE")                         | bool            | (bool true)
            (str "0")                            | bool            | (bool false)
            (u64 18446744073709551615)           | str             | (str "18446744073709551615")
            (decimal 9 8 0.00000001)             | str             | (str "0.00000001")
            (f64 1)                              | str             | (str "1")
            (f64 -0.0)                           | str             | (str "-0")
            (f64 1e10)                           | str             | (str "1e+10")
            (f64 1.5e-7)                         | str             | (str "1.5e-7")
            (f64 5e-324)                         | str             | (str "5e-324")
            (f64 1e-323)                         | str             | (str "1e-323")
            (f32 1e-45)                          | str             | (str "1e-45")
            (f32 0.1)                            | str             | (str "0.1")
            (timestamp ms 1969-12-31T23:59:59.5) | date            | (date 1969-12-31)
            (date 1969-12-31)                    | (timestamp s)   | (timestamp s 1969-12-31T00:00:00)
            (date 1969-12-31)                    | i8              | (i8 -1)
            (int 1)                              | (timestamp ms)  | (timestamp ms 1970-01-01T00:00:00.001)
            (null)                               | date            | (null date)
            (str "a")                            | (dictionary str) | (lit (dictionary str) "a")
            """)
    void aValueThatFitsConverts(String value, String type, String result) {
        assertThat(evaluate("(cast " + value + " " + type + ")")).isEqualTo(result);
        assertThat(evaluate("(try_cast " + value + " " + type + ")")).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i64           | 128                     | i8
            i8            | -1                      | u64
            u64           | 9223372036854775808     | i64
            i64           | 9007199254740993        | f64
            i32           | 16777217                | f32
            i8            | 100                     | (decimal 4 2)
            (decimal 5 2) | 1.55                    | (decimal 5 1)
            (decimal 38 1) | 18446744073709551616.5 | (decimal 38 0)
            f64           | 1.5                     | i64
            f64           | 9.223372036854776e18    | i64
            f64           | nan                     | i32
            f64           | 1.0e39                  | f32
            f64           | inf                     | (decimal 38 0)
            bool          | true                    | (decimal 2 2)
            str           | ""                      | i32
            str           | "-"                     | i32
            str           | " 1"                    | i32
            str           | "1.0"                   | i32
            str           | "18446744073709551616"  | u64
            str           | "99999999999999999999"  | u64
            str           | "1d"                    | f64
            str           | "0.125"                 | (decimal 3 2)
            str           | "yes"                   | bool
            (timestamp ms) | 1970-01-01T00:00:00.5  | (timestamp s)
            date          | 9999-01-01              | (timestamp ns)
            """)
    void aValueThatWouldChangeRaisesOrBecomesNull(String from, String value, String to) {
        String operands = " (lit " + from + " " + value + ") " + to + ")";
        assertThat(evaluate("(cast" + operands)).isEqualTo("error: cannot cast %s from %s to %s", value, from, to);
        assertThat(evaluate("(try_cast" + operands)).isEqualTo("(null " + to + ")");
    }

    @Test
    void aTimeBeyondJavasYearsFailsLikeAnyOtherValue() {
        String failing = "(cast (cast (int 9223372036854775807) (timestamp s)) (timestamp ms))";
        assertThat(evaluate(failing))
                .isEqualTo("error: cannot cast 9223372036854775807 from (timestamp s) to (timestamp ms)");
        assertThat(evaluate("(if_else (bool true) (null) " + failing + ")")).isEqualTo("(null (timestamp ms))");
    }
}
