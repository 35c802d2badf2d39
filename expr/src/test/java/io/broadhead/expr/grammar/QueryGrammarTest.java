package io.broadhead.expr.grammar;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.len;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.broadhead.expr.GrammarException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryGrammarTest {
    @Test
    void readsEveryClause() {
        Query query = Parser.query("""
                (query (filter (gt (col "amount") (int 100)))
                       (group_by 4 "r" (col "region"))
                       (aggregate (sum "total" (col "amount")) (count "rows") (count "some" (col "amount"))))""");
        assertThat(query)
                .isEqualTo(new Query(
                        col("amount").gt(100),
                        new Query.Grouping(4, "r", col("region")),
                        true,
                        List.of(
                                col("amount").sum().alias("total"),
                                len().alias("rows"),
                                col("amount").count().alias("some"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (query (project (as "a" (col "a")) (as "b" (int 1))))
            (query (filter (col "p")) (project (as "a" (col "a"))))
            (query (aggregate (min "a" (col "x")) (max "b" (col "x")) (mean "c" (col "x")) (count "d")))
            (query (filter (col "p")) (group_by 3 "k" (col "k")) (aggregate (count "n" (col "x"))))
            """)
    void canonicalTextPrintsAsItWasRead(String text) {
        assertThat(Printer.print(Parser.query(text))).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (col "a")                                           | 1  | expected (query
            (query)                                             | 7  | expected (project or (aggregate
            (query (project))                                   | 16 | expected (as
            (query (project (col "a")))                         | 17 | expected (as
            (query (aggregate (medain "m" (col "a"))))          | 20 | no aggregate "medain"; did you mean "median"?
            (query (aggregate (sum "s")))                       | 27 | expected "("
            (query (aggregate (sum (col "a"))))                 | 24 | expected a name in double quotes
            (query (group_by -1 "k" (col "k")))                 | 18 | expected a key count
            (query (group_by 2 "k" (col "k")) (project))        | 35 | expected (aggregate after group_by
            (query (aggregate (count "n")) (filter (col "p")))  | 32 | expected ")"
            """)
    void aMistakeIsNamedWithItsPosition(String text, int column, String problem) {
        assertThatThrownBy(() -> Parser.query(text))
                .isInstanceOf(GrammarException.class)
                .hasMessageStartingWith(problem + " (line 1, column " + column + ",");
    }
}
