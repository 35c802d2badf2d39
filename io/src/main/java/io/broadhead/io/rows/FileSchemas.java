package io.broadhead.io.rows;

import io.broadhead.expr.DataType;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.Unreadable;
import java.util.HashSet;
import java.util.List;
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

    public static Unreadable repeated(String column) {
        return new Unreadable("two of its columns are named " + Quoting.quote(column));
    }

    public static DataType integer(int bits, boolean signed) {
        Unreadable.check(List.of(8, 16, 32, 64).contains(bits), "an integer has an impossible width");
        return new DataType.Int(bits, signed);
    }

    /// The type of a decimal column, if it is one that is read.
    public static DataType decimal(String column, int precision, int scale) {
        if (precision < 1 || precision > DataType.Decimal.MAX_PRECISION || scale < 0 || scale > precision) {
            throw Unreadable.unsupportedType(column, "decimal(" + precision + ", " + scale + ")");
        }
        return DataType.decimal(precision, scale);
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
