package io.broadhead.io.rows;

import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Checks on the schemas of files.
public final class FileSchemas {
    private FileSchemas() {}

    public static Schema of(List<String> names, List<DataType> types) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw repeated(name);
            }
        }
        return Schema.of(names, types);
    }

    /// The names, of which a repeated one gets a suffix as in Polars.
    public static List<String> distinct(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        Map<String, Integer> repeats = new HashMap<>();
        List<String> distinct = new ArrayList<>();
        for (String name : names) {
            String free = name;
            if (repeats.putIfAbsent(name, -1) != null) {
                do {
                    free = name + "_duplicated_" + repeats.merge(name, 1, Integer::sum);
                } while (!taken.add(free));
            }
            distinct.add(free);
        }
        return List.copyOf(distinct);
    }

    public static Unreadable repeated(String column) {
        return new Unreadable("two of its columns are named " + Quoting.quote(column));
    }

    public static DataType integer(int bits, boolean signed) {
        Unreadable.check(List.of(8, 16, 32, 64).contains(bits), "an integer has an impossible width");
        return new DataType.Int(bits, signed);
    }

    /// A type that a file declares and that ours cannot be.
    public static Unreadable refusedType(String column, InvalidQueryException cause) {
        return new Unreadable(
                "its column " + Quoting.quote(column) + " has a type that is not read: " + cause.getMessage());
    }

    public static Unreadable tooDeep(String column) {
        return Unreadable.unsupported("lists or structs more than " + DataType.Nested.MAX_DEPTH
                + " deep, in its column " + Quoting.quote(column));
    }

    /// A file may be replaced between planning a query and running it. It must still have the planned
    /// columns.
    public static void checkStillHas(Schema present, Schema planned) {
        for (String name : planned.names()) {
            if (!present.contains(name) || !present.dtype(name).equals(planned.dtype(name))) {
                throw new Unreadable("it has changed since it was scanned, and no longer has the column "
                        + Quoting.quote(name) + " of type " + planned.dtype(name) + "; scan it again");
            }
        }
    }
}
