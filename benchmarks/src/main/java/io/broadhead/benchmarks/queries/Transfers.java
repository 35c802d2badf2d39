package io.broadhead.benchmarks.queries;

import io.broadhead.benchmarks.data.TransferFiles;
import java.util.List;
import java.util.stream.Stream;

/// Whole tables, read from a file or written to one.
public final class Transfers {
    public static final List<Query> QUERIES = Stream.of("read", "write")
            .flatMap(verb -> Stream.of("h2o", "lineitem", "texts", "wide")
                    .map(table -> new Query(
                            verb + "-" + table,
                            Query.Check.EXCERPT,
                            "FROM " + TransferFiles.NAME,
                            tables -> tables.get(TransferFiles.NAME))))
            .toList();

    private Transfers() {}

    public static boolean writes(Query query) {
        return query.name().startsWith("write-");
    }

    public static String table(Query query) {
        return query.name().substring(query.name().indexOf('-') + 1);
    }
}
