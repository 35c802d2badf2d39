package io.broadhead.benchmarks.data;

import java.io.IOException;
import java.util.List;

/// Integer keys in the patterns that make a careless hash table or sort quadratic.
public final class KeyFiles {
    /// `strided` keys are multiples of 2^32, in no order.
    public static final List<String> PATTERNS = List.of("random", "equal", "sorted", "strided");

    private KeyFiles() {}

    /// `facts` has a column for each pattern and the row's number `v`. In `lookup`, each fact has exactly one
    /// match.
    public static List<TableFile> of(Folder root, long rows) throws IOException {
        String sql = """
                SELECT (hash(n) >> 1)::BIGINT AS random, %s AS equal, row AS sorted, n << 32 AS strided, row AS %s
                FROM (SELECT range AS n, row_number() OVER (ORDER BY hash(2 * range + %d)) - 1 AS row FROM range(%d))
                ORDER BY row
                """;
        Folder folder = root.resolve("keys-" + rows);
        return List.of(
                folder.table("facts", List.of(), _ -> sql.formatted("7::BIGINT", "v", 0, rows)),
                folder.table("lookup", List.of(), _ -> sql.formatted("n", "w", 1, rows)));
    }
}
