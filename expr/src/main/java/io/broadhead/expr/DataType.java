package io.broadhead.expr;

import io.broadhead.expr.grammar.Quoting;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The type of a column or an expression. Every type admits nulls. `toString()` gives the grammar's spelling.
public sealed interface DataType {
    DataType BOOLEAN = new Bool();
    DataType INT8 = new Int(8, true);
    DataType INT16 = new Int(16, true);
    DataType INT32 = new Int(32, true);
    DataType INT64 = new Int(64, true);
    DataType UINT8 = new Int(8, false);
    DataType UINT16 = new Int(16, false);
    DataType UINT32 = new Int(32, false);
    DataType UINT64 = new Int(64, false);
    DataType FLOAT32 = new Floating(32);
    DataType FLOAT64 = new Floating(64);
    DataType STRING = new Text();
    DataType DATE = new Days();

    /// An exact number of `precision` digits, at most 38, of which `scale` follow the point.
    static DataType decimal(int precision, int scale) {
        return new Decimal(precision, scale);
    }

    /// A date and time on no particular clock.
    static DataType timestamp(TimeUnit unit) {
        return new Timestamp(unit, null);
    }

    /// An instant, shown in `zone`: a region such as `Europe/Berlin`, or an offset such as `+05:30`.
    static DataType timestamp(TimeUnit unit, String zone) {
        return new Timestamp(unit, zone);
    }

    /// Values of another type, stored once each and referred to by code. Functions see the values.
    static DataType dictionary(DataType values) {
        return new Dictionary(values);
    }

    /// Any number of values of one type.
    static DataType list(DataType element) {
        return new ListOf(element);
    }

    /// One value for each of some named fields.
    static DataType struct(Schema fields) {
        return new StructOf(fields);
    }

    /// The type of the values: a dictionary's value type, and any other type itself.
    DataType decoded();

    /// Every type but a dictionary. `DataType` itself has no default method, because its constants could then deadlock
    /// class initialization.
    sealed interface Plain extends DataType {
        @Override
        default DataType decoded() {
            return this;
        }
    }

    record Bool() implements Plain {
        @Override
        public String toString() {
            return "bool";
        }
    }

    record Int(int bits, boolean signed) implements Plain {
        public Int {
            if (bits != 8 && bits != 16 && bits != 32 && bits != 64) {
                throw new InvalidQueryException("an integer has 8, 16, 32 or 64 bits, not " + bits);
            }
        }

        public long min() {
            return signed ? -1L << (bits - 1) : 0;
        }

        /// The largest value, to be read as unsigned.
        public long max() {
            return -1L >>> (signed ? 65 - bits : 64 - bits);
        }

        public boolean holds(BigInteger value) {
            return signed ? value.bitLength() < bits : value.signum() >= 0 && value.bitLength() <= bits;
        }

        @Override
        public String toString() {
            return (signed ? "i" : "u") + bits;
        }
    }

    record Floating(int bits) implements Plain {
        public Floating {
            if (bits != 32 && bits != 64) {
                throw new InvalidQueryException("a float has 32 or 64 bits, not " + bits);
            }
        }

        @Override
        public String toString() {
            return "f" + bits;
        }
    }

    record Decimal(int precision, int scale) implements Plain {
        public static final int MAX_PRECISION = 38;

        public Decimal {
            if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
                throw new InvalidQueryException("a decimal has a precision from 1 to 38 and a scale from 0 to its"
                        + " precision, not (" + precision + ", " + scale + ")");
            }
        }

        /// Whether a value may need more than 64 bits.
        public boolean wide() {
            return precision > 18;
        }

        @Override
        public String toString() {
            return "(decimal " + precision + " " + scale + ")";
        }
    }

    record Text() implements Plain {
        @Override
        public String toString() {
            return "str";
        }
    }

    /// A date, as days since 1970 in 32 bits.
    record Days() implements Plain {
        @Override
        public String toString() {
            return "date";
        }
    }

    record Timestamp(TimeUnit unit, @Nullable String zone) implements Plain {
        public Timestamp {
            if (zone != null) {
                try {
                    var _ = ZoneId.of(zone);
                } catch (DateTimeException e) {
                    throw new InvalidQueryException("no time zone " + Quoting.quote(zone), e);
                }
            }
        }

        @Override
        public String toString() {
            return "(timestamp " + unit.symbol() + (zone == null ? "" : " " + Quoting.quote(zone)) + ")";
        }
    }

    /// A type whose values are made of values of other types.
    sealed interface Nested extends Plain {
        /// How many nested types may enclose one another.
        int MAX_DEPTH = 32;

        /// The types of the parts, in the order in which they are stored.
        List<DataType> children();

        /// This kind of type around other parts.
        Nested withChildren(List<DataType> children);

        private static int depth(List<DataType> types) {
            return types.stream()
                    .mapToInt(type -> type instanceof Nested nested ? 1 + depth(nested.children()) : 0)
                    .max()
                    .orElse(0);
        }

        private static void checkDepth(List<DataType> children) {
            if (depth(children) >= MAX_DEPTH) {
                throw new InvalidQueryException("lists and structs may nest " + MAX_DEPTH + " deep");
            }
        }
    }

    record ListOf(DataType element) implements Nested {
        public ListOf {
            Nested.checkDepth(List.of(element));
        }

        @Override
        public List<DataType> children() {
            return List.of(element);
        }

        @Override
        public ListOf withChildren(List<DataType> children) {
            return new ListOf(children.getFirst());
        }

        @Override
        public String toString() {
            return "(list " + element + ")";
        }
    }

    record StructOf(Schema fields) implements Nested {
        public StructOf {
            Nested.checkDepth(fields.dtypes());
        }

        @Override
        public List<DataType> children() {
            return fields.dtypes();
        }

        @Override
        public StructOf withChildren(List<DataType> children) {
            return new StructOf(Schema.of(fields.names(), children));
        }

        @Override
        public String toString() {
            return fields.names().stream()
                    .map(name -> " " + Quoting.quote(name) + " " + fields.dtype(name))
                    .collect(Collectors.joining("", "(struct", ")"));
        }
    }

    record Dictionary(DataType values) implements DataType {
        public Dictionary {
            if (values instanceof Dictionary) {
                throw new InvalidQueryException("a dictionary's values cannot be a dictionary");
            }
            if (values instanceof Nested) {
                throw new InvalidQueryException("a dictionary's values cannot be lists or structs, and are " + values);
            }
        }

        @Override
        public DataType decoded() {
            return values;
        }

        @Override
        public String toString() {
            return "(dictionary " + values + ")";
        }
    }
}
