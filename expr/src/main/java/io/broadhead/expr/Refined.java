package io.broadhead.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.body.Binaries;
import io.broadhead.expr.grammar.Quoting;

/// A type that has the values of another, or some of them, and differs in how Arrow lays them out or in what it
/// says about them. In memory it is its base. Functions see the base, while steps that only move rows keep the
/// type.
public sealed interface Refined extends DataType
        permits DataType.Dictionary,
                Refined.Named,
                Refined.FixedBinary,
                Refined.SizedDecimal,
                Refined.ListLayout,
                Refined.FixedList,
                Refined.RunEnds,
                Refined.Extension {
    DataType base();

    @Override
    default DataType decoded() {
        return base().decoded();
    }

    /// A type without the dictionaries, runs and extensions around it, none of which restricts its values.
    static DataType core(DataType type) {
        return type instanceof Dictionary || type instanceof RunEnds || type instanceof Extension
                ? core(((Refined) type).base())
                : type;
    }

    /// A type without its refinements at any depth, but for those within a union, which no cast changes.
    static DataType erased(DataType type) {
        return type.decoded() instanceof Nested nested && !(nested instanceof UnionOf)
                ? nested.withChildren(
                        nested.children().stream().map(Refined::erased).toList())
                : type.decoded();
    }

    /// The refinements that have no parameters.
    enum Named implements Refined {
        FLOAT16("f16"),
        DATE64("date64"),
        LARGE_STRING("large_str"),
        STRING_VIEW("str_view"),
        LARGE_BINARY("large_binary"),
        BINARY_VIEW("binary_view"),
        MONTHS("interval_months"),
        DAY_TIME("interval_day_time");

        private final String symbol;

        Named(String symbol) {
            this.symbol = symbol;
        }

        @Override
        public DataType base() {
            return switch (this) {
                case FLOAT16 -> DataType.FLOAT32;
                case DATE64 -> DataType.DATE;
                case LARGE_STRING, STRING_VIEW -> DataType.STRING;
                case LARGE_BINARY, BINARY_VIEW -> DataType.BINARY;
                case MONTHS, DAY_TIME -> DataType.INTERVAL;
            };
        }

        @Override
        public String toString() {
            return symbol;
        }
    }

    record FixedBinary(int width) implements Refined {
        public FixedBinary {
            if (width < 0) {
                throw new InvalidQueryException("a fixed binary cannot have " + width + " bytes");
            }
        }

        @Override
        public DataType base() {
            return DataType.BINARY;
        }

        @Override
        public String toString() {
            return "(fixed_binary " + width + ")";
        }
    }

    /// A decimal of up to 38 digits that Arrow holds in 32, 64 or 256 bits.
    record SizedDecimal(Decimal base, int bits) implements Refined {
        public SizedDecimal {
            if (bits != 32 && bits != 64 && bits != 256) {
                throw new InvalidQueryException("a sized decimal has 32, 64 or 256 bits, not " + bits);
            }
            int most = bits * 9 / 32;
            if (base.precision() > most) {
                throw new InvalidQueryException(
                        "a decimal" + bits + " has up to " + most + " digits, not " + base.precision());
            }
        }

        @Override
        public String toString() {
            return "(decimal" + bits + " " + base.precision() + " " + base.scale() + ")";
        }
    }

    /// A list with 64-bit offsets, with a size beside each offset, or with both.
    record ListLayout(ListOf base, boolean large, boolean views) implements Refined {
        public ListLayout {
            if (!large && !views) {
                throw new InvalidQueryException("a list that is neither large nor a view is " + base);
            }
        }

        /// The name in the grammar.
        public String symbol() {
            return (large ? "large_list" : "list") + (views ? "_view" : "");
        }

        @Override
        public String toString() {
            return "(" + symbol() + " " + base.element() + ")";
        }
    }

    record FixedList(ListOf base, int size) implements Refined {
        public FixedList {
            if (size < 0) {
                throw new InvalidQueryException("a fixed list cannot have " + size + " elements");
            }
        }

        @Override
        public String toString() {
            return "(fixed_list " + base.element() + " " + size + ")";
        }
    }

    record RunEnds(DataType base, Int ends) implements Refined {
        public RunEnds {
            if (!ends.signed() || ends.bits() == 8) {
                throw new InvalidQueryException("run ends are i16, i32 or i64, not " + ends);
            }
            if ((base instanceof Extension extension ? extension.base : base) instanceof RunEnds) {
                throw new InvalidQueryException("the values of runs cannot be runs");
            }
        }

        @Override
        public String toString() {
            return "(run_end " + base + " " + ends + ")";
        }
    }

    record Extension(String name, ByteString metadata, DataType base) implements Refined {
        public Extension {
            if (base instanceof Extension) {
                throw new InvalidQueryException("an extension's storage cannot be an extension");
            }
        }

        @Override
        public String toString() {
            byte[] bytes = metadata.toByteArray();
            String shown = Binaries.isText(bytes, 0, bytes.length)
                    ? Quoting.quote(new String(bytes, UTF_8))
                    : metadata.toString();
            return "(extension " + Quoting.quote(name) + " " + shown + " " + base + ")";
        }
    }
}
