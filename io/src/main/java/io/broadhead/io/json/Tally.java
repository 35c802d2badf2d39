package io.broadhead.io.json;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.text.Moment;
import io.broadhead.io.text.Numeral;
import io.broadhead.io.text.TextBlock;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/// What some values at one place have in common.
final class Tally {
    private static final int FRACTION_AT = "2000-01-01T00:00:00".length();

    final Set<Kind> kinds = EnumSet.noneOf(Kind.class);

    /// Where the first lies in the text.
    long first = Long.MAX_VALUE;

    private int numberTypes = Numeral.ANY_TYPE;
    private boolean fraction;
    private int wholeDigits;
    private int scale;
    private boolean onlyMoments = true;

    /// Weighs a node's entries.
    static Tally of(Node node, TextBlock<?> block) {
        Tally tally = new Tally();
        Numeral numeral = new Numeral(new byte[0]);
        Moment moment = new Moment();
        byte[] text = block.text();
        tally.first = block.offsetOf(Vec.offset(node.span(0)));
        for (int entry = 0; entry < node.size(); entry++) {
            long span = node.span(entry);
            Kind kind = Kind.of(text, span);
            tally.kinds.add(kind);
            if (kind == Kind.NUMBER) {
                tally.numberTypes &=
                        numeral.read(text, Vec.offset(span), Vec.length(span), (byte) '.') ? numeral.types() : 0;
                tally.fraction |= !numeral.isWhole();
                tally.wholeDigits = Math.max(tally.wholeDigits, numeral.wholeDigits);
                tally.scale = Math.max(tally.scale, numeral.scale);
            } else if (kind == Kind.STRING && tally.onlyMoments) {
                tally.onlyMoments = readsAsMoment(moment, text, Kind.content(span));
            }
        }
        tally.kinds.remove(Kind.NULL);
        return tally;
    }

    /// Reads a string, and says whether it is taken for a timestamp unasked: ISO 8601 in whole seconds.
    static boolean readsAsMoment(Moment moment, byte[] text, long content) {
        return moment.readIso(text, Vec.offset(content), Vec.length(content))
                && !moment.oddYear
                && !(Vec.length(content) > FRACTION_AT
                        && (text[Vec.offset(content) + FRACTION_AT] == '.'
                                || text[Vec.offset(content) + FRACTION_AT] == ','));
    }

    void add(Tally other) {
        kinds.addAll(other.kinds);
        first = Math.min(first, other.first);
        numberTypes &= other.numberTypes;
        fraction |= other.fraction;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        onlyMoments &= other.onlyMoments;
    }

    /// The narrowest type that loses nothing, if there are no arrays or objects.
    DataType scalarType() {
        if (kinds.size() > 1) {
            return DataType.STRING;
        }
        return switch (kinds.stream().findAny().orElse(Kind.NULL)) {
            case NULL -> DataType.NULL;
            case BOOLEAN -> DataType.BOOLEAN;
            case NUMBER ->
                Objects.requireNonNullElse(
                        Numeral.narrowest(numberTypes, fraction, wholeDigits, scale), DataType.STRING);
            case STRING -> onlyMoments ? DataType.timestamp(TimeUnit.SECOND) : DataType.STRING;
            case ARRAY, OBJECT -> DataType.STRING;
        };
    }
}
