package io.broadhead.benchmarks.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Tables in the shape of the h2o db-benchmark's: uniform, unsorted and without nulls. A value is a hash of
/// its row's number, so every machine makes the same ones.
public final class H2oFiles {
    private static final int FEW_GROUPS = 100;

    /// The keys of one join column. Each side lacks a different tenth of them, so nine rows in ten find a
    /// match.
    private record Keys(String name, String text, long count) {
        /// A table of each key and its place, from 0 up to `count`.
        String side(boolean left) {
            return "(SELECT row_number() OVER (ORDER BY hash(range)) - 1 - %d AS place, (range + 1)::INTEGER AS %s FROM range(%d))"
                    .formatted(left ? 0 : count / 10, name, count + count / 10);
        }
    }

    private H2oFiles() {}

    /// The table `x`: keys of 100 values and of one for every 100 rows, as strings and as integers, and three
    /// measures.
    public static List<TableFile> groupBy(Folder root, long rows) throws IOException {
        long many = Math.max(1, rows / FEW_GROUPS);
        String sql = """
                SELECT printf('id%%03d', %s) AS id1, printf('id%%03d', %s) AS id2, printf('id%%010d', %s) AS id3,
                    %s AS id4, %s AS id5, %s AS id6, %s AS v1, %s AS v2, %s AS v3
                FROM range(%d)
                """.formatted(
                        upTo(FEW_GROUPS, 0),
                        upTo(FEW_GROUPS, 1),
                        upTo(many, 2),
                        upTo(FEW_GROUPS, 3),
                        upTo(FEW_GROUPS, 4),
                        upTo(many, 5),
                        upTo(5, 6),
                        upTo(15, 7),
                        measure(8),
                        rows);
        return List.of(root.resolve("h2o-groupby-" + rows).table("x", List.of("id1", "id2", "id3"), _ -> sql));
    }

    /// `x` and `big` have all the rows, `medium` a thousandth and `small` a millionth, but at least ten. The
    /// last key of each is unique.
    public static List<TableFile> join(Folder root, long rows) throws IOException {
        List<Keys> keys = List.of(
                new Keys("id1", "id4", Math.max(10, rows / 1_000_000)),
                new Keys("id2", "id5", Math.max(10, rows / 1000)),
                new Keys("id3", "id6", rows));
        Folder folder = root.resolve("h2o-join-" + rows);
        return List.of(
                folder.table("x", List.of("id4", "id5"), _ -> joined(keys, true)),
                folder.table("small", List.of("id4"), _ -> joined(keys.subList(0, 1), false)),
                folder.table("medium", List.of("id4", "id5"), _ -> joined(keys.subList(0, 2), false)),
                folder.table("big", List.of("id4", "id5"), _ -> joined(keys, false)));
    }

    private static String joined(List<Keys> keys, boolean left) {
        List<String> columns = new ArrayList<>();
        keys.forEach(key -> columns.add(key.name));
        keys.forEach(key -> columns.add("'id' || " + key.name + " AS " + key.text));
        int stream = left ? 0 : 8;
        columns.add(measure(stream + 4) + (left ? " AS v1" : " AS v2"));
        StringBuilder sql = new StringBuilder(
                "SELECT %s FROM range(%d)".formatted(String.join(", ", columns), keys.getLast().count));
        for (int i = 0; i < keys.size(); i++) {
            String place = i == keys.size() - 1 ? "range" : upTo(keys.get(i).count, stream + i) + " - 1";
            sql.append(" JOIN %s k%d ON k%d.place = %s".formatted(keys.get(i).side(left), i, i, place));
        }
        return sql + " ORDER BY " + random(stream + 5);
    }

    /// From 0 to 100, with six decimals.
    private static String measure(int stream) {
        return "(" + random(stream) + " % 100000000) / 1e6";
    }

    private static String upTo(long most, int stream) {
        return "(1 + " + random(stream) + " % " + most + ")::INTEGER";
    }

    /// One of sixteen independent numbers for each row of `range`.
    private static String random(int stream) {
        return "hash(16 * range + " + stream + ")";
    }
}
