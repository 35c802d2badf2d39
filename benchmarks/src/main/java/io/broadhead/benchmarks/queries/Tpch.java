package io.broadhead.benchmarks.queries;

import static io.broadhead.expr.Exprs.col;
import static io.broadhead.expr.Exprs.lit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.broadhead.Join;
import io.broadhead.LazyFrame;
import io.broadhead.expr.Expr;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// TPC-H's 22 queries, with the standard's validation parameters at every scale. The SQL is that of
/// `io.trino.tpch`.
public final class Tpch {
    public static final List<Query> QUERIES = numbered(List.of(
            TpchSales::pricingSummary,
            TpchSuppliers::minimumCost,
            TpchOrders::shippingPriority,
            TpchOrders::priorityCheck,
            TpchSales::localVolume,
            TpchSales::revenueChange,
            TpchSales::volumeShipping,
            TpchSales::marketShare,
            TpchSales::productProfit,
            TpchOrders::returnedItems,
            TpchSuppliers::importantStock,
            TpchOrders::shippingModes,
            TpchOrders::customerDistribution,
            TpchSales::promotionEffect,
            TpchSuppliers::topSupplier,
            TpchSuppliers::partRelationship,
            TpchSales::smallQuantities,
            TpchOrders::largeVolume,
            TpchSales::discountedRevenue,
            TpchSuppliers::partPromotion,
            TpchSuppliers::keptWaiting,
            TpchOrders::salesOpportunity));

    private Tpch() {}

    static Join on(String left, String right) {
        return Join.inner().leftOn(left).rightOn(right);
    }

    static Expr discounted() {
        return col("l_extendedprice").mul(lit(1).sub(col("l_discount")));
    }

    /// Whether a date lies in the months that begin with the given one.
    static Expr during(String column, int year, int month, int months) {
        LocalDate start = LocalDate.of(year, month, 1);
        return col(column).ge(start).and(col(column).lt(start.plusMonths(months)));
    }

    private static List<Query> numbered(List<Function<Tables, LazyFrame>> plans) {
        return IntStream.rangeClosed(1, plans.size())
                .mapToObj(
                        number -> new Query("q" + number, Query.Check.ORDERED_ROWS, sql(number), plans.get(number - 1)))
                .toList();
    }

    /// Q15's view becomes a common table expression. DuckDB then computes it once, which is faster, and which
    /// alone lets a sum of floats equal itself.
    private static String sql(int number) {
        try (InputStream in = requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .replaceFirst("CREATE OR REPLACE VIEW (\\w+) AS([^;]*);", "WITH $1 AS MATERIALIZED ($2)")
                    .replace(";", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
