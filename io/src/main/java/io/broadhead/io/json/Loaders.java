package io.broadhead.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.io.text.NumberParser;
import io.broadhead.io.text.Numeral;
import java.math.BigDecimal;
import java.util.List;

/// Picks the loader of each type.
final class Loaders {
    private Loaders() {}

    /// @throws InvalidQueryException if there is none for the type or a part of it
    static Loader of(Shape shape) {
        DataType type = shape.type().decoded();
        if (NumberParser.of(type, new Numeral(new byte[0]), (byte) '.') instanceof NumberParser parser) {
            return new NumberLoader(shape, parser);
        }
        return switch (type) {
            case DataType.Nothing _, DataType.Bool _ -> new OfBoolean(shape);
            case DataType.Text _ -> new OfText(shape);
            case DataType.Decimal256 decimal -> new OfLongDecimal(shape, decimal);
            case DataType.Days _,
                    DataType.Timestamp _,
                    DataType.TimeOfDay _,
                    DataType.Categories _,
                    DataType.Binary _ -> new SpelledLoader(shape);
            case DataType.StructOf _ -> new OfStruct(shape);
            case DataType.ListOf _, DataType.MapOf _ -> new ListLoader(shape);
            default ->
                throw new InvalidQueryException(
                        Shape.field(shape.path()) + " cannot be read from JSON as " + shape.type());
        };
    }

    /// Also loads the type that has only nulls.
    private static final class OfBoolean extends Loader {
        OfBoolean(Shape shape) {
            super(shape);
        }

        @Override
        void convert(Values values, Vec out) {
            long[] words = values.words();
            for (int row = 0; row < values.count(); row++) {
                if (!takesNull(words, row, out)) {
                    if (Kind.of(values.text(), words[row]) != Kind.BOOLEAN || out.type() instanceof DataType.Nothing) {
                        throw refusal(values, row);
                    }
                    words[row] = values.text()[Vec.offset(words[row])] == 't' ? 1 : 0;
                }
            }
        }
    }

    /// Strings stay where they lie in the block. Another value becomes the text that it is written as, but an array or
    /// an object does so only if the type was given.
    private static final class OfText extends Loader {
        OfText(Shape shape) {
            super(shape);
        }

        @Override
        void convert(Values values, Vec out) {
            byte[] text = values.text();
            long[] spans = values.words();
            for (int row = 0; row < values.count(); row++) {
                if (text[Vec.offset(spans[row])] == '"' && Vec.length(spans[row]) > 0) {
                    spans[row] = Kind.content(spans[row]);
                } else if (!takesNull(spans, row, out)
                        && !shape.given()
                        && Kind.of(text, spans[row]).isContainer()) {
                    throw refusal(values, row);
                }
            }
            out.borrowText(text);
        }
    }

    private static final class OfLongDecimal extends Loader {
        private static final int LONGEST = 1000;

        private final DataType.Decimal256 type;

        OfLongDecimal(Shape shape, DataType.Decimal256 type) {
            super(shape);
            this.type = type;
        }

        @Override
        void convert(Values values, Vec out) {
            for (int row = 0; row < values.count(); row++) {
                if (!takesNull(values.words(), row, out)) {
                    out.set(row, decimal(values, row));
                }
            }
        }

        private BigDecimal decimal(Values values, int row) {
            long span = values.words()[row];
            if (Vec.length(span) > LONGEST) {
                throw refusal(values, row);
            }
            BigDecimal value;
            try {
                value = new BigDecimal(new String(values.text(), Vec.offset(span), Vec.length(span), UTF_8))
                        .stripTrailingZeros();
            } catch (NumberFormatException | ArithmeticException _) {
                throw refusal(values, row);
            }
            long wholeDigits = value.signum() == 0 ? 0 : (long) value.precision() - value.scale();
            if (value.scale() > type.scale() || wholeDigits > type.precision() - type.scale()) {
                throw refusal(values, row);
            }
            return value.setScale(type.scale());
        }
    }

    private static final class OfStruct extends Loader {
        private final List<Loader> fields;

        OfStruct(Shape shape) {
            super(shape);
            this.fields = shape.parts().stream().map(Loaders::of).toList();
        }

        @Override
        void convert(Values values, Vec out) {
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).loadMember(values.text(), values.node(), values.entries(), values.count(), out.field(i));
            }
            for (int row = 0; row < values.count(); row++) {
                if (!takesNull(values.words(), row, out)
                        && Kind.of(values.text(), values.words()[row]) != Kind.OBJECT) {
                    throw refusal(values, row);
                }
            }
        }

        @Override
        long heapBytes() {
            return super.heapBytes()
                    + fields.stream().mapToLong(Loader::heapBytes).sum();
        }
    }
}
