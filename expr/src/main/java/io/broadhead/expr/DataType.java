package io.broadhead.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.grammar.Quoting;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The type of a column or an expression. Every type admits nulls. `toString()` gives the grammar's spelling.
public sealed interface DataType permits DataType.Plain, Refined {
    /// The type that has no value but null.
    DataType NULL = new Nothing();

    DataType BOOLEAN = new Bool();
    DataType INT8 = new Int(8, true);
    DataType INT16 = new Int(16, true);
    DataType INT32 = new Int(32, true);
    DataType INT64 = new Int(64, true);
    DataType UINT8 = new Int(8, false);
    DataType UINT16 = new Int(16, false);
    DataType UINT32 = new Int(32, false);
    DataType UINT64 = new Int(64, false);
    DataType FLOAT16 = Refined.Named.FLOAT16;
    DataType FLOAT32 = new Floating(32);
    DataType FLOAT64 = new Floating(64);
    DataType STRING = new Text();
    DataType LARGE_STRING = Refined.Named.LARGE_STRING;
    DataType STRING_VIEW = Refined.Named.STRING_VIEW;
    DataType BINARY = new Binary();
    DataType LARGE_BINARY = Refined.Named.LARGE_BINARY;
    DataType BINARY_VIEW = Refined.Named.BINARY_VIEW;
    DataType DATE = new Days();

    /// A date that Arrow holds as milliseconds.
    DataType DATE64 = Refined.Named.DATE64;

    /// Months, days and nanoseconds.
    DataType INTERVAL = new MonthDayNano();

    DataType INTERVAL_MONTHS = Refined.Named.MONTHS;

    /// Days and milliseconds.
    DataType INTERVAL_DAY_TIME = Refined.Named.DAY_TIME;

    /// An exact number of `precision` digits, at most 38, of which `scale` follow the point.
    static DataType decimal(int precision, int scale) {
        return new Decimal(precision, scale);
    }

    /// A decimal of at most 9 digits.
    static DataType decimal32(int precision, int scale) {
        return new Refined.SizedDecimal(new Decimal(precision, scale), 32);
    }

    /// A decimal of at most 18 digits.
    static DataType decimal64(int precision, int scale) {
        return new Refined.SizedDecimal(new Decimal(precision, scale), 64);
    }

    /// A decimal of at most 76 digits.
    static DataType decimal256(int precision, int scale) {
        return precision > Decimal.MAX_PRECISION
                ? new Decimal256(precision, scale)
                : new Refined.SizedDecimal(new Decimal(precision, scale), 256);
    }

    /// Exactly `width` bytes.
    static DataType fixedBinary(int width) {
        return new Refined.FixedBinary(width);
    }

    /// A time of day. It is Arrow's time32 in seconds or milliseconds, and time64 in finer units.
    static DataType time(TimeUnit unit) {
        return new TimeOfDay(unit);
    }

    /// A signed count of a unit.
    static DataType duration(TimeUnit unit) {
        return new Elapsed(unit);
    }

    /// One of some strings, which order as they are listed.
    static DataType enumOf(List<String> categories) {
        return new Categories(categories);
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
        return dictionary(values, INT32);
    }

    /// A dictionary whose codes Arrow holds in the given integer type.
    static DataType dictionary(DataType values, DataType indices) {
        return new Dictionary(values, integer(indices, "a dictionary's indices"));
    }

    /// Values that Arrow holds once for each run of equal ones, beside where it ends: an i16, i32 or i64.
    static DataType runEnds(DataType values, DataType ends) {
        return new Refined.RunEnds(values, integer(ends, "run ends"));
    }

    private static Int integer(DataType type, String role) {
        if (type instanceof Int integer) {
            return integer;
        }
        throw new InvalidQueryException(role + " are integers, not " + type);
    }

    /// Values of `storage`, under a name and metadata that other Arrow programs give a meaning.
    static DataType extension(String name, String metadata, DataType storage) {
        return new Refined.Extension(name, ByteString.of(metadata.getBytes(UTF_8)), storage);
    }

    /// Any number of values of one type.
    static DataType list(DataType element) {
        return new ListOf(element);
    }

    static DataType largeList(DataType element) {
        return new Refined.ListLayout(new ListOf(element), true, false);
    }

    static DataType listView(DataType element) {
        return new Refined.ListLayout(new ListOf(element), false, true);
    }

    static DataType largeListView(DataType element) {
        return new Refined.ListLayout(new ListOf(element), true, true);
    }

    /// Exactly `size` values of one type.
    static DataType fixedList(DataType element, int size) {
        return new Refined.FixedList(new ListOf(element), size);
    }

    /// Pairs of a key, which is never null, and a value.
    static DataType map(DataType key, DataType value) {
        return new MapOf(key, value);
    }

    /// A value of one of some named variants, whose type codes count from 0.
    static DataType sparseUnion(Schema variants) {
        return union(variants, false);
    }

    /// As [#sparseUnion], in Arrow's other layout.
    static DataType denseUnion(Schema variants) {
        return union(variants, true);
    }

    private static DataType union(Schema variants, boolean dense) {
        return new UnionOf(variants, IntStream.range(0, variants.size()).boxed().toList(), dense);
    }

    /// One value for each of some named fields.
    static DataType struct(Schema fields) {
        return new StructOf(fields);
    }

    /// The type of the values: what a [Refined] type refines, and any other type itself.
    DataType decoded();

    /// A type that functions see. `DataType` itself has no default method, because its constants could then deadlock
    /// class initialization.
    sealed interface Plain extends DataType {
        @Override
        default DataType decoded() {
            return this;
        }
    }

    record Nothing() implements Plain {
        @Override
        public String toString() {
            return "null";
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

    /// A decimal with more digits than [Decimal] holds.
    record Decimal256(int precision, int scale) implements Plain {
        public static final int MAX_PRECISION = 76;

        public Decimal256 {
            if (precision <= Decimal.MAX_PRECISION || precision > MAX_PRECISION || scale < 0 || scale > precision) {
                throw new InvalidQueryException(
                        "a decimal256 has up to 76 digits and a scale from 0 to its precision, not (" + precision + ", "
                                + scale + ")");
            }
        }

        @Override
        public String toString() {
            return "(decimal256 " + precision + " " + scale + ")";
        }
    }

    record Binary() implements Plain {
        @Override
        public String toString() {
            return "binary";
        }
    }

    /// An enum. A value's code is its position among the names.
    final class Categories implements Plain {
        private final List<String> names;
        private final Map<String, Integer> codes = new HashMap<>();
        private final int hash;

        private Categories(List<String> names) {
            this.names = List.copyOf(names);
            this.hash = this.names.hashCode();
            for (String name : this.names) {
                if (codes.putIfAbsent(Scalar.of(STRING, name).asString(), codes.size()) != null) {
                    throw new InvalidQueryException("an enum has the category " + Quoting.quote(name) + " twice");
                }
            }
        }

        public List<String> names() {
            return names;
        }

        /// A category's code, or -1 for any other string.
        public int codeOf(String name) {
            return codes.getOrDefault(name, -1);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Categories that && names.equals(that.names);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public String toString() {
            return names.stream().map(name -> " " + Quoting.quote(name)).collect(Collectors.joining("", "(enum", ")"));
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

    /// Units since midnight, fewer than a day has.
    record TimeOfDay(TimeUnit unit) implements Plain {
        public long perDay() {
            return 86_400 * unit.perSecond();
        }

        @Override
        public String toString() {
            return "(time " + unit.symbol() + ")";
        }
    }

    record Elapsed(TimeUnit unit) implements Plain {
        @Override
        public String toString() {
            return "(duration " + unit.symbol() + ")";
        }
    }

    record MonthDayNano() implements Plain {
        @Override
        public String toString() {
            return "interval";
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

        /// The list or struct as which it is stored, compared and sorted.
        default Nested stored() {
            return this;
        }

        private static int depth(List<DataType> types) {
            return types.stream()
                    .mapToInt(type -> type.decoded() instanceof Nested nested ? 1 + depth(nested.children()) : 0)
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

    /// Stored as a list of its entries.
    record MapOf(DataType key, DataType value) implements Nested {
        public MapOf {
            Nested.checkDepth(List.of(entry(key, value)));
        }

        private static DataType entry(DataType key, DataType value) {
            return struct(Schema.of(List.of("key", "value"), List.of(key, value)));
        }

        @Override
        public List<DataType> children() {
            return List.of(entry(key, value));
        }

        @Override
        public MapOf withChildren(List<DataType> children) {
            List<DataType> parts = ((StructOf) children.getFirst()).children();
            return new MapOf(parts.getFirst(), parts.getLast());
        }

        @Override
        public ListOf stored() {
            return new ListOf(entry(key, value));
        }

        @Override
        public String toString() {
            return "(map " + key + " " + value + ")";
        }
    }

    /// Stored as a struct: the i8 position of the variant, then a field for each variant, of which that one alone is
    /// not null.
    ///
    /// @param codes the number by which Arrow knows each variant
    record UnionOf(Schema variants, List<Integer> codes, boolean dense) implements Nested {
        public UnionOf {
            Nested.checkDepth(variants.dtypes());
            codes = List.copyOf(codes);
            if (codes.isEmpty()
                    || codes.size() != variants.size()
                    || codes.stream()
                                    .filter(code -> code >= 0 && code <= Byte.MAX_VALUE)
                                    .distinct()
                                    .count()
                            < codes.size()) {
                throw new InvalidQueryException(
                        "a union has one or more variants, each with its own code from 0 to 127, not " + variants
                                + " with " + codes);
            }
        }

        @Override
        public List<DataType> children() {
            return Stream.concat(Stream.of(INT8), variants.dtypes().stream()).toList();
        }

        @Override
        public UnionOf withChildren(List<DataType> children) {
            return new UnionOf(Schema.of(variants.names(), children.subList(1, children.size())), codes, dense);
        }

        @Override
        public StructOf stored() {
            return new StructOf(Schema.of(
                    IntStream.rangeClosed(0, codes.size())
                            .mapToObj(Integer::toString)
                            .toList(),
                    children()));
        }

        @Override
        public String toString() {
            return IntStream.range(0, codes.size())
                    .mapToObj(i -> " " + Quoting.quote(variants.names().get(i)) + " " + codes.get(i) + " "
                            + variants.dtypes().get(i))
                    .collect(Collectors.joining("", dense ? "(dense_union" : "(sparse_union", ")"));
        }
    }

    record Dictionary(DataType values, Int indices) implements Refined {
        public Dictionary {
            if (values instanceof Dictionary) {
                throw new InvalidQueryException("a dictionary's values cannot be a dictionary");
            }
            if (values.decoded() instanceof Nested) {
                throw new InvalidQueryException("a dictionary's values cannot be lists or structs, and are " + values);
            }
            if (values instanceof Categories || !Refined.core(values).equals(values)) {
                throw new InvalidQueryException(
                        "a dictionary's values cannot be an enum, runs or an extension, and are " + values);
            }
        }

        @Override
        public DataType base() {
            return values;
        }

        @Override
        public String toString() {
            return "(dictionary " + values + (indices.equals(INT32) ? "" : " " + indices) + ")";
        }
    }
}
