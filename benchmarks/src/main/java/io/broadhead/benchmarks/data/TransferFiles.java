package io.broadhead.benchmarks.data;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The tables that are read and written whole. At the usual scale each is 100 to 150 MB as CSV.
public final class TransferFiles {
    public static final String NAME = "t";

    private static final int WIDTH = 1000;
    private static final String WORDS = "the of and to in that for with was as on by from which their would there about"
            + " delivery ordered quality arrived product recommend because however, really. again, perfect. size";
    private static final String RARE_WORDS = "['\"great\"', 'café', 'größer', '東京', chr(10)]";

    private TransferFiles() {}

    public static TableFile table(Folder root, String table, long rows, double scale) throws IOException {
        Folder folder = root.resolve("files-" + rows);
        TableFile file = switch (table) {
            case "h2o" -> H2oFiles.groupBy(root, rows / 5).getFirst();
            case "lineitem" -> TpchFiles.one(root, table, scale / 5, Money.FLOAT64);
            case "texts" -> folder.table(table, List.of(), _ -> texts(rows / 25));
            default -> folder.table(table, List.of(), _ -> wide(rows / 500));
        };
        return new TableFile(NAME, file.file(), List.of(), List.of());
    }

    /// Reviews of up to 80 words. Most need quotes, and one word in fifty is quoted, a line break or not ASCII.
    private static String texts(long rows) {
        return """
                SELECT range AS id, 'https://shop.example/item/' || hash(range) AS url, %s AS title, %s AS body
                FROM range(%d), (SELECT string_split('%s', ' ') AS words)
                """.formatted(words(2, 6), words(10, 70), rows, WORDS);
    }

    private static String words(int fewest, int more) {
        return """
                array_to_string(list_transform(range(%1$d + (hash(range, %1$d) %% %2$d)::INTEGER), lambda i:
                    CASE WHEN hash(range, i, %1$d) %% 50 = 0 THEN %3$s[1 + (hash(i, range) %% 5)::INTEGER]
                    ELSE words[1 + (hash(%1$d, i, range) %% len(words)::UBIGINT)::INTEGER] END), ' ')
                """.formatted(fewest, more, RARE_WORDS);
    }

    /// Of every five columns, two are integers, two floats and one short text.
    private static String wide(long rows) {
        List<String> kinds = List.of(
                "(%s %% 100000)::BIGINT",
                "(%s %% 1000000) / 1e3", "(%s %% 100)::BIGINT", "(%s %% 10000) / 1e2", "'k' || %s %% 100000");
        return IntStream.range(0, WIDTH)
                .mapToObj(column ->
                        kinds.get(column % kinds.size()).formatted("hash(" + WIDTH + " * range + " + column + ")")
                                + " AS c" + column)
                .collect(Collectors.joining(", ", "SELECT ", " FROM range(" + rows + ")"));
    }
}
