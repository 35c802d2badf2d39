package io.broadhead.benchmarks.data;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The table that single functions are timed on, with no nulls and with one value in ten null.
public final class FunctionFiles {
    public static final String PLAIN = "plain";
    public static final String WITH_NULLS = "with_nulls";

    private static final String WORDS =
            "['amber', 'Brook', 'cedar', 'delta', 'Ember', 'fjord', 'granite', 'harbour', 'iris', 'juniper', 'kestrel', 'lagoon', 'north-7', 'oak', 'pine', '42']";

    /// Each column's values, in terms of `r`, a random number of its own. `j` is also a row's number, from 1.
    private static final List<Map.Entry<String, String>> COLUMNS = List.of(
            Map.entry("x", "(r % 2000000001)::BIGINT / 1e6 - 1000"),
            Map.entry("y", "(1 + r % 100000000) / 1e6"),
            Map.entry("i", "(r % 2000000001)::BIGINT - 1000000000"),
            Map.entry("j", "(1 + r % least(100000, $rows))::BIGINT"),
            Map.entry("k", "(r % 100)::INTEGER"),
            Map.entry("p", "r % 2 = 0"),
            Map.entry("q", "r % 10 = 0"),
            Map.entry("m", "((r % 100000000) / 100)::DECIMAL(15, 2)"),
            Map.entry("d", "DATE '1990-01-01' + (r % 14000)::INTEGER"),
            Map.entry("t", "make_timestamp((631152000 + r % 1200000000)::BIGINT * 1000000)"),
            Map.entry("u", "make_timestamp((631152000 + r % 1200000000)::BIGINT * 1000000)"),
            Map.entry(
                    "s",
                    "concat(if(r % 7 = 0, ' ', ''), W(0), ' ', if(r % 50 = 1, 'café', W(4)), if(r % 3 = 0, '', ' ' || W(8)), ' ', (r >> 12) % 1000)"
                            .replaceAll("W\\((\\d)\\)", WORDS + "[1 + ((r >> $1) % 16)::INTEGER]")),
            Map.entry("digits", "((r % 2000000001)::BIGINT - 1000000000)::VARCHAR"),
            Map.entry("fraction", "((r % 100000000) / 1000)::VARCHAR"),
            Map.entry("stamp", "make_timestamp((631152000 + r % 1200000000)::BIGINT * 1000000)::VARCHAR"));

    private FunctionFiles() {}

    /// The columns that some SQL names.
    public static List<String> columnsIn(String sql) {
        Set<String> words = Set.copyOf(List.of(sql.replaceAll("'[^']*'", "").split("\\W+", -1)));
        return Stream.concat(
                        COLUMNS.stream().map(Map.Entry::getKey),
                        ListColumn.ALL.stream().map(ListColumn::name))
                .filter(words::contains)
                .toList();
    }

    public static TableFile table(Folder root, String name, long rows) throws IOException {
        String columns = IntStream.range(0, COLUMNS.size())
                .mapToObj(i -> column(i, name.equals(WITH_NULLS)))
                .collect(Collectors.joining(", "));
        return root.resolve("functions-" + rows)
                .table(
                        name,
                        List.of(),
                        _ -> "SELECT " + columns.replace("$rows", Long.toString(rows)) + " FROM range(" + rows + ")");
    }

    private static String column(int index, boolean nulls) {
        String value = COLUMNS.get(index).getValue().replaceAll("\\br\\b", "hash(64 * range + " + index + ")");
        return (nulls ? "if(hash(64 * range + %d) %% 10 = 0, NULL, %s)".formatted(32 + index, value) : value) + " AS "
                + COLUMNS.get(index).getKey();
    }
}
