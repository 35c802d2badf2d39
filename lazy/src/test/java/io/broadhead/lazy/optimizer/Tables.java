package io.broadhead.lazy.optimizer;

import static io.broadhead.expr.Exprs.col;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.lazy.Draft;
import io.broadhead.lazy.plan.JoinSpec;
import io.broadhead.lazy.plan.Plan;
import io.broadhead.lazy.scan.ScanSource;
import io.broadhead.lazy.step.Step;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/// Sources with sizes and no rows: a fact table and two dimensions.
final class Tables {
    static final Draft SALES = table("sales", 1_000_000, Map.of("item", 1_000, "shop", 100), "item", "shop", "amount");
    static final Draft ITEMS = table("items", 1_000, Map.of(), "item_id", "price", "label");
    static final Draft SHOPS = table("shops", 100, Map.of(), "shop_id", "size");

    private Tables() {}

    private record Source(String describe, Schema schema, long estimatedRows, Map<String, Integer> distinct)
            implements ScanSource {
        @Override
        public OptionalDouble estimatedDistinct(String column) {
            return OptionalDouble.of(distinct.getOrDefault(column, (int) estimatedRows));
        }

        @Override
        public boolean isKey(String column) {
            return column.endsWith("_id");
        }
    }

    static Draft table(String name, long rows, Map<String, Integer> distinct, String... columns) {
        Schema schema = Schema.of(
                List.of(columns),
                Stream.of(columns)
                        .map(column -> column.equals("label") ? DataType.STRING : DataType.INT64)
                        .toList());
        return new Draft(new Plan.Scan(name, Step.Scan.of(new Source(name, schema, rows, distinct)), null));
    }

    static JoinSpec on(JoinSpec.How how, String left, String right) {
        return JoinSpec.of(how).withKeys(List.of(col(left)), List.of(col(right)));
    }

    static Draft join(Draft left, Draft right, JoinSpec spec) {
        return new Draft(new Plan.Join(left.plan(), right.plan(), spec));
    }

    static Draft withItems(JoinSpec.How how) {
        return join(SALES, ITEMS, on(how, "item", "item_id"));
    }

    static Draft concat(Draft... inputs) {
        return new Draft(new Plan.Concat(Stream.of(inputs).map(Draft::plan).toList(), Plan.Concat.How.VERTICAL));
    }

    /// The optimized plan, with bare names for columns and integers.
    static String plan(Draft draft) {
        return draft.optimized().replaceAll("\\(col \"(.*?)\"\\)|\\(i64 (\\d+)\\)", "$1$2");
    }
}
