package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.Refined;
import io.broadhead.io.text.NumberParser;
import io.broadhead.io.text.Numeral;
import io.broadhead.io.text.Refusal;

/// Picks the decoder of each type.
final class Decoders {
    private Decoders() {}

    /// @throws InvalidQueryException if there is none for the type
    static void check(DataType type) {
        var _ = of(
                new CsvColumn("", 0, type, false, false, false, (byte) '.', DateOrder.UNKNOWN),
                new Spelling(CsvSettings.NONE));
    }

    static Decoder of(CsvColumn column, Spelling spelling) {
        DataType core = Refined.core(column.type());
        if (core == Refined.Named.FLOAT16 || core instanceof Refined.FixedBinary) {
            throw unreadable(column.type());
        }
        if (NumberParser.of(core.decoded(), new Numeral(spelling.thousands), column.mark())
                instanceof NumberParser parser) {
            return new NumberDecoder(column, spelling, parser);
        }
        return switch (core.decoded()) {
            case DataType.Nothing _ -> new OfNull(column, spelling);
            case DataType.Bool _ -> new OfBoolean(column, spelling);
            case DataType.Days _, DataType.Timestamp _, DataType.TimeOfDay _ -> new TimeDecoder(column, spelling);
            case DataType.Text _, DataType.Binary _ -> new TextDecoder(column, spelling);
            default -> throw unreadable(column.type());
        };
    }

    private static InvalidQueryException unreadable(DataType type) {
        return new InvalidQueryException("a CSV column is not read as " + type + "; read it as text and convert that");
    }

    private static final class OfNull extends Decoder {
        OfNull(CsvColumn column, Spelling spelling) {
            super(column, spelling);
        }

        /// Inference takes a word for null as text if the column has nothing else.
        @Override
        void decode(CsvRecords records, long[] words, int count) {
            records.strip(words, 0, count);
            for (int row = 0; row < count; row++) {
                boolean quoted = records.wasQuoted(words[row]);
                boolean isNull = column.inferred()
                        ? spelling.isNullInAnyColumn(records.text(), words[row], quoted)
                        : spelling.isNull(records.text(), words[row], quoted);
                if (!isNull) {
                    throw refusal(words[row]);
                }
                words[row] = 0;
                out.setNull(row);
            }
        }
    }

    private static final class OfBoolean extends ValueDecoder {
        OfBoolean(CsvColumn column, Spelling spelling) {
            super(column, spelling);
        }

        @Override
        void decodeAny(byte[] text, long[] words, int row) {
            long span = words[row];
            boolean isTrue = spelling.trues.contains(text, Vec.offset(span), Vec.length(span));
            if (!isTrue && !spelling.falses.contains(text, Vec.offset(span), Vec.length(span))) {
                throw new Refusal(span, "is neither true nor false; see withTrueValues, withFalseValues and withType");
            }
            words[row] = isTrue ? 1 : 0;
        }
    }
}
