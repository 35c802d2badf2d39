package io.broadhead.expr.grammar;

import static io.broadhead.expr.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.Compound;
import io.broadhead.expr.Evaluation;
import io.broadhead.expr.Expr;
import io.broadhead.expr.GrammarException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionGrammarTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (col "a b")
            (col "")
            (col "q\\"b\\\\n\\nt\\tr\\re\\u001b")
            (int -9223372036854775808)
            (int 18446744073709551615)
            (float 1.0)
            (float -0.0)
            (float 1.0e300)
            (float nan)
            (float -inf)
            (i8 -128)
            (i16 32767)
            (i32 7)
            (i64 7)
            (u8 255)
            (u16 7)
            (u32 4294967295)
            (u64 18446744073709551615)
            (f32 0.1)
            (f64 inf)
            (bool false)
            (str "héllo 😀")
            (null)
            (null str)
            (null (dictionary (decimal 5 2)))
            (decimal 5 2 -1.50)
            (date 1969-12-31)
            (timestamp ms 2024-01-31T12:00:00.5)
            (timestamp ns "Europe/Berlin" 2023-10-29T00:40:00Z)
            (lit (dictionary str) "a")
            (series "s" str "null" null)
            (series "s" i8)
            (cast (col "a") u16)
            (try_cast (col "a") (timestamp us "+05:30"))
            (if_else (col "c") (int 1) (null i8))
            (coalesce (col "a"))
            (fill_null (col "a") (int 0))
            (is_in (col "a") (int 1) (null i8) (f32 2.0))
            (str_eq (col "a") "x")
            (starts_with (col "a") (col "b"))
            (as "n" (add (sum (col "a")) (len)))
            (add (int 1) (int 2))
            """)
    void canonicalTextPrintsAsItWasRead(String text) {
        assertThat(Expr.parse(text).toSExpr()).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "add",
                "sub",
                "mul",
                "div",
                "eq",
                "ne",
                "lt",
                "le",
                "gt",
                "ge",
                "and",
                "or",
                "and_kleene",
                "or_kleene",
                "bit_and",
                "bit_or",
                "bit_xor",
                "shl",
                "shr"
            })
    void everyBinaryOperatorKeepsItsName(String name) {
        assertThat(Expr.parse("(" + name + " (col \"a\") (col \"b\"))"))
                .hasToString("(%s (col \"a\") (col \"b\"))", name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "negate",
                "abs",
                "sqrt",
                "exp",
                "ln",
                "round",
                "not",
                "bit_not",
                "signbit",
                "is_nan",
                "is_null",
                "is_valid"
            })
    void everyUnaryOperatorKeepsItsName(String name) {
        assertThat(Expr.parse("(" + name + " (col \"a\"))")).hasToString("(%s (col \"a\"))", name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ( gt(col"a")   ( int +007 ) )          | (gt (col "a") (int 7))
            (greater (col "a") (float 1))          | (gt (col "a") (float 1.0))
            (float 1E3)                            | (float 1000.0)
            (float .5)                             | (float 0.5)
            (f64 -Infinity)                        | (f64 -inf)
            (f32 16777217)                         | (f32 1.6777216e7)
            (decimal 5 2 3)                        | (decimal 5 2 3.00)
            (lit i8 5)                             | (i8 5)
            (contains (col "a") (str "x"))         | (contains (col "a") "x")
            (col "\\u0041")                        | (col "A")
            """)
    void otherSpellingsPrintCanonically(String text, String canonical) {
        assertThat(Expr.parse(text)).hasToString(canonical).isEqualTo(Expr.parse(canonical));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                               | 1  | expected "("
            (col "a"                         | 9  | expected ")"
            (col "a"))                       | 10 | expected the end of the text
            (col a)                          | 6  | expected a column's name in double quotes
            (col "a)                         | 6  | this string is never closed
            (col "a\\q")                     | 8  | unknown escape \\q
            (col "\\u12")                    | 7  | unknown escape \\u
            ()                               | 2  | expected a function's name
            (not (ngeate (int 1)))           | 7  | no function "ngeate"; did you mean "negate"?
            (add (int 1))                    | 2  | add takes 2 arguments, not 1
            (add (int 1) 2)                  | 14 | expected an expression or ")"
            (coalesce)                       | 2  | coalesce takes at least 1 argument, not 0
            (sum)                            | 2  | expected 1 argument, not 0
            (is_in (col "a") (col "b"))      | 2  | is_in takes literals after its first argument
            (case_when (null) (null) (null) (null)) | 2 | case_when takes pairs
            (int 1.5)                        | 6  | expected an integer
            (int 18446744073709551616)       | 6  | the integer 18446744073709551616 does not fit 64 bits
            (i8 128)                         | 5  | i8 cannot hold
            (u8 -1)                          | 5  | u8 cannot hold
            (float 1d)                       | 8  | expected a number
            (float 0x1p3)                    | 8  | expected a number
            (bool yes)                       | 7  | expected true or false
            (decimal 3 1 1.25)               | 14 | (decimal 3 1) cannot hold
            (decimal 39 0 1)                 | 10 | a decimal has a precision from 1 to 38
            (date 2023-02-29)                | 7  | expected a date
            (timestamp s 2024-01-01T00:00:00.5) | 14 | (timestamp s) cannot hold
            (null (timestamp s "Mars"))      | 18 | no time zone "Mars"
            (cast (col "a") i33)             | 17 | no type "i33"; did you mean "i32"?
            (contains (col "a") "\\ud800")   | 21 | str cannot hold
            """)
    void aMistakeIsNamedWithItsPosition(String text, int column, String problem) {
        assertThatThrownBy(() -> Expr.parse(text))
                .isInstanceOf(GrammarException.class)
                .hasMessageStartingWith(problem)
                .hasMessageContaining("(line 1, column " + column + ",");
    }

    @Test
    void columnsCountFromTheStartOfTheirLine() {
        assertThatThrownBy(() -> Expr.parse("(add\n  (col \"a\")\n  (int x))"))
                .hasMessage("expected an integer (line 3, column 8, near \"x))\")");
    }

    @Test
    void theDeepestExpressionParsesPrintsAndEvaluates() {
        String text = "(not ".repeat(Compound.MAX_DEPTH) + "(bool true)" + ")".repeat(Compound.MAX_DEPTH);
        assertThat(Expr.parse(text)).hasToString(text);
        assertThat(Evaluation.evaluate(text)).isEqualTo("(bool true)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(not ", "(cast ", "(as \"a\" "})
    void deeperTextIsRefusedBeforeTheStackRunsOut(String opening) {
        assertThatThrownBy(() -> Expr.parse(opening.repeat(1_000_000)))
                .isInstanceOf(GrammarException.class)
                .hasMessageStartingWith("an expression may nest 400 deep");
    }

    @Test
    void namesThatWouldDisturbATerminalAreEscaped() {
        assertThat(col("\033[2J" + (char) 0x202E)).hasToString("(col \"\\u001b[2J\\u202e\")");
    }

    @Test
    void damagedTextIsEitherReadOrRefusedAsGrammar() {
        String text = """
                (case_when (is_in (col "a\\n") (int -5) (decimal 5 2 1.25) (float 1e3)) (cast (series "s" i8 1 null) \
                (dictionary (timestamp us "UTC"))) (as "x" (timestamp ms "+05:30" 2024-01-31T12:00:00Z)))""";
        Random random = new Random(1);
        int refused = 0;
        for (int attempt = 0; attempt < 20_000; attempt++) {
            StringBuilder damaged = new StringBuilder(text);
            int at = random.nextInt(text.length());
            damaged.replace(at, at + random.nextInt(4), String.valueOf(text.charAt(random.nextInt(text.length()))));
            try {
                Expr expr = Expr.parse(damaged.toString());
                assertThat(Expr.parse(expr.toSExpr())).isEqualTo(expr);
            } catch (GrammarException e) {
                assertThat(e).hasMessageContaining("(line 1, column ");
                refused++;
            }
        }
        assertThat(refused).isBetween(10_000, 19_900);
    }
}
