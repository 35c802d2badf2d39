package io.broadhead.expr.catalog;

import static io.broadhead.expr.Evaluation.evaluate;
import static io.broadhead.expr.Exprs.lit;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FunctionValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (add (i8 127) (i8 1))                          | (i8 -128)
            (sub (u8 0) (u8 1))                            | (u8 255)
            (mul (i32 65536) (i32 65536))                  | (i32 0)
            (negate (u16 1))                               | (u16 65535)
            (abs (i8 -128))                                | (i8 -128)
            (add_checked (i8 126) (i8 1))                  | (i8 127)
            (add_checked (i8 127) (i8 1))                  | error: add_checked(127, 1) overflows i8
            (add_checked (i8 127) (null i8))               | (null i8)
            (add_checked (u64 9223372036854775807) (int 1)) | (u64 9223372036854775808)
            (subtract_checked (u64 1) (u64 2))             | error: subtract_checked(1, 2) overflows u64
            (multiply_checked (u32 4294967295) (u32 4294967295)) | error: multiply_checked(4294967295, 4294967295) overflows u32
            (multiply_checked (i64 -4294967296) (i64 2147483648)) | (i64 -9223372036854775808)
            (multiply_checked (i64 4294967296) (i64 2147483648)) | error: multiply_checked(4294967296, 2147483648) overflows i64
            (negate_checked (u8 1))                        | error: negate_checked(1) overflows u8
            (abs_checked (i16 -32768))                     | error: abs_checked(-32768) overflows i16
            (add (decimal 2 1 0.1) (float 0.2))            | (decimal 3 1 0.3)
            (mul (decimal 5 2 -1.10) (decimal 3 1 0.5))    | (decimal 9 3 -0.550)
            (abs (decimal 38 0 -18446744073709551616))     | (decimal 38 0 18446744073709551616)
            (add (f32 16777216) (f32 1))                   | (f32 1.6777216e7)
            (negate (f64 0))                               | (f64 -0.0)
            """)
    void arithmeticWrapsOrRaisesByName(String text, String result) {
        assertThat(evaluate(text)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (div (int -7) (int 2))                  | (i64 -3)
            (div (int 7) (int 0))                   | (null i64)
            (div (i8 -128) (i8 -1))                 | (i8 -128)
            (div (u64 18446744073709551615) (int 2)) | (u64 9223372036854775807)
            (div (float -1) (int 0))                | (f64 -inf)
            (true_divide (int 7) (int 2))           | (f64 3.5)
            (true_divide (int 0) (int 0))           | (f64 nan)
            (floor_divide (int -7) (int 2))         | (i64 -4)
            (floor_divide (int -8) (int 2))         | (i64 -4)
            (floor_divide (int 7) (int 0))          | (null i64)
            (floor_divide (i8 -128) (i8 -1))        | error: floor_divide(-128, -1) overflows i8
            (floor_divide (float -7) (int 2))       | (f64 -4.0)
            (floor_mod (int -7) (int 2))            | (i64 1)
            (floor_mod (int 7) (int -2))            | (i64 -1)
            (floor_mod (i8 -128) (i8 -1))           | (i8 0)
            (floor_mod (u8 7) (int 0))              | (null u8)
            (floor_mod (float -7.5) (int 2))        | (f64 0.5)
            """)
    void divisionByAnIntegerZeroIsNull(String text, String result) {
        assertThat(evaluate(text)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (round (float 2.5))                     | (f64 3.0)
            (round (float -2.5))                    | (f64 -3.0)
            (round (float 0.49999999999999994))     | (f64 0.0)
            (round (float 4503599627370497))        | (f64 4.503599627370497e15)
            (round (float -0.2))                    | (f64 -0.0)
            (round (f32 -inf))                      | (f32 -inf)
            (round (int 9007199254740993))          | (i64 9007199254740993)
            (round_half_to_even (f32 2.5))          | (f32 2.0)
            (sqrt (int -1))                         | (f64 nan)
            (ln (int 0))                            | (f64 -inf)
            (exp (f32 100))                         | (f32 inf)
            (signbit (f32 -0.0))                    | (bool true)
            (is_nan (int 1))                        | (bool false)
            (is_nan (null f64))                     | (null bool)
            """)
    void floatsKeepTheirSpecialValues(String text, String result) {
        assertThat(evaluate(text)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (eq (float nan) (float nan))                         | false
            (ne (float nan) (float nan))                         | true
            (ge (float nan) (int 0))                             | false
            (eq (float -0.0) (float 0.0))                        | true
            (eq (f32 0.1) (float 0.1))                           | true
            (eq (f32 0.1) (f64 0.1))                             | false
            (eq (u64 18446744073709551615) (i64 -1))             | false
            (gt (u64 9223372036854775808) (i64 9223372036854775807)) | true
            (eq (decimal 15 2 0.05) (float 0.05))                | true
            (lt (decimal 15 2 0.05) (float 0.051))               | true
            (gt (decimal 38 0 99999999999999999999999999999999999999) (decimal 38 38 0.5)) | true
            (lt (bool false) (bool true))                        | true
            (lt (str "Z") (str "a"))                             | true
            (lt (str "～") (str "😀"))                           | true
            (lt (str "a") (str "ab"))                            | true
            (eq (date 2024-01-31) (timestamp ns 2024-01-31T00:00:00)) | true
            (gt (date 9999-01-01) (timestamp ns 2024-01-31T00:00:00)) | true
            (lt (timestamp s 2024-01-31T00:00:00) (timestamp ms 2024-01-31T00:00:00.001)) | true
            (is_in (float nan) (float nan))                      | true
            (is_in (float -0.0) (int 0))                         | true
            (is_in (u8 44) (int 300))                            | false
            (is_in (null i8) (int 0))                            | false
            (is_in (null i8) (null))                             | true
            (is_in (int 0) (null))                               | false
            (starts_with (str "ab") "abc")                       | false
            (ends_with (str "héé") "é")                          | true
            (contains (str "aab") "ab")                          | true
            (contains (str "") "")                               | true
            (contains (str "abc") ".")                           | false
            """)
    void comparisonsAreExact(String text, boolean result) {
        assertThat(evaluate(text)).isEqualTo("(bool " + result + ")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (bit_not (u8 1))           | (u8 254)
            (bit_xor (i8 -1) (u8 1))   | (i16 -2)
            (shl (i8 1) (int 7))       | (i8 -128)
            (shl (i32 1) (int 32))     | (i32 0)
            (shl (i64 1) (int 64))     | (i64 0)
            (shl (i64 1) (int -1))     | (i64 0)
            (shr (i8 -128) (int 100))  | (i8 -1)
            (shr (u64 18446744073709551615) (int 63)) | (u64 1)
            """)
    void aShiftCountIsNeverMasked(String text, String result) {
        assertThat(evaluate(text)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (and (bool false) (null))                    | (null bool)
            (or (bool true) (null))                      | (null bool)
            (and_kleene (null) (bool false))             | (bool false)
            (and_kleene (null) (bool true))              | (null bool)
            (or_kleene (null) (bool true))               | (bool true)
            (or_kleene (bool false) (null))              | (null bool)
            (if_else (null) (int 1) (int 2))             | (null i64)
            (case_when (null) (int 1) (int 2))           | (i64 2)
            (case_when (bool false) (int 1) (bool true) (null) (int 3)) | (null i64)
            (coalesce (null) (str "") (str "b"))         | (str "")
            (is_null (div (int 1) (int 0)))              | (bool true)
            """)
    void nullsFollowEachFunctionsRule(String text, String result) {
        assertThat(evaluate(text)).isEqualTo(result);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (and_kleene (bool false) %s)                          | false
            (and_kleene (null) %s)                                | true
            (and_kleene %s (bool false))                          | true
            (or_kleene (bool true) %s)                            | false
            (if_else (bool true) (null) %s)                       | false
            (if_else (null) %1$s %1$s)                            | false
            (case_when (null) (null) %s)                          | true
            (case_when (bool true) (null) %1$s %1$s %1$s)         | false
            (coalesce (bool true) %s)                             | false
            (coalesce (null) %s)                                  | true
            (is_null %s)                                          | true
            (try_cast %s i8)                                      | true
            """)
    void aFailureIsRaisedOnlyWhereItsValueIsUsed(String form, boolean raises) {
        String result = evaluate(form.formatted("(cast (str \"x\") bool)"));
        assertThat(result.equals("error: cannot cast \"x\" from str to bool"))
                .as(result)
                .isEqualTo(raises);
    }

    @Test
    void nansOfOppositeSignsAreNotOneSubexpression() {
        double negative = Double.longBitsToDouble(0xFFF8_0000_0000_0000L);
        assertThat(evaluate(lit(negative).signbit().ne(lit(Double.NaN).signbit())))
                .isEqualTo("(bool true)");
    }

    @Test
    void aFloatLiteralThatDividesADecimalIsNotRoundedAgain() {
        for (int i = 1; i < 100; i++) {
            double divisor = 1e-9 / i;
            assertThat(evaluate("(true_divide (decimal 1 0 1) (float " + divisor + "))"))
                    .isEqualTo(evaluate("(f64 " + 1 / divisor + ")"));
        }
    }
}
