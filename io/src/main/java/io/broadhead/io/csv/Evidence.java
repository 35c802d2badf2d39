package io.broadhead.io.csv;

import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import io.broadhead.expr.TimeUnit;
import io.broadhead.io.bytes.Utf8Check;
import io.broadhead.io.csv.Classifier.Trait;
import io.broadhead.io.text.Excerpts;
import io.broadhead.io.text.Numeral;
import org.jspecify.annotations.Nullable;

/// What some values of a column say of its type. Evidence merges in any order, so the type that all of them give
/// depends neither on chunks nor on threads.
final class Evidence {
    /// A value that only text can hold.
    record Oddity(long row, String excerpt) {}

    /// The kinds of [Classifier] that hold every value.
    private int kinds = Classifier.ANY_KIND;

    private int traits;
    private int groupings;
    private int wholeDigits;
    private int scale;
    private long typed;
    private long untyped;
    private @Nullable Oddity oddity;

    void add(CsvRecords records, long span, long row, Spelling spelling, Classifier classifier) {
        boolean quoted = records.wasQuoted(span);
        byte[] text = records.text();
        long value = quoted ? span : records.trimmed(span);
        if (spelling.isNull(text, value, quoted)) {
            traits |= spelling.isNullInAnyColumn(text, span, quoted) ? 0 : Trait.NULL_WORD.bit();
            return;
        }
        int found = 0;
        if (Vec.length(value) > 0) {
            found = classifier.classify(text, Vec.offset(value), Vec.length(value));
            traits |= classifier.traits;
        }
        kinds &= found;
        if ((found & (Numeral.DECIMAL | Numeral.DECIMAL << Classifier.COMMA_SHIFT)) != 0) {
            wholeDigits = Math.max(wholeDigits, classifier.numeral.wholeDigits);
            scale = Math.max(scale, classifier.numeral.scale);
        }
        if (found != 0) {
            typed++;
            return;
        }
        untyped++;
        groupings |= Grouping.shownBy(text, Vec.offset(value), Vec.length(value));
        oddity = oddity == null ? new Oddity(row, Excerpts.of(text, span)) : oddity;
        if (spelling.allowsBinary
                && !records.isUtf8()
                && !Utf8Check.isValid(text, Vec.offset(span), Vec.length(span))) {
            traits |= Trait.NOT_UTF8.bit();
        }
    }

    void add(Evidence other) {
        kinds &= other.kinds;
        traits |= other.traits;
        groupings |= other.groupings;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        typed += other.typed;
        untyped += other.untyped;
        oddity = oddity == null || (other.oddity != null && other.oddity.row < oddity.row) ? other.oddity : oddity;
    }

    boolean shows(Trait trait) {
        return (traits & trait.bit()) != 0;
    }

    /// A bit for each [Grouping] that some value has shown.
    int groupings() {
        return groupings;
    }

    /// Whether it has seen nothing but nulls and words for null.
    boolean isSilent() {
        return typed + untyped == 0;
    }

    boolean isMostlyTyped() {
        return typed > untyped;
    }

    @Nullable
    Oddity oddity() {
        return oddity;
    }

    DateOrder order() {
        return shows(Trait.DAY_FIRST) == shows(Trait.MONTH_FIRST)
                ? DateOrder.UNKNOWN
                : DateOrder.of(shows(Trait.DAY_FIRST));
    }

    /// The narrowest type that holds every value.
    ///
    /// @param comma whether the decimal mark is a detected comma
    /// @param order what the options say
    DataType type(boolean comma, DateOrder order) {
        if (isSilent()) {
            return shows(Trait.NULL_WORD) ? DataType.STRING : DataType.NULL;
        }
        int numbers = kinds >> (comma ? Classifier.COMMA_SHIFT : 0);
        if (Numeral.narrowest(numbers, shows(Trait.FRACTION), wholeDigits, scale) instanceof DataType number) {
            return number;
        }
        if ((kinds & Classifier.BOOLEAN) != 0) {
            return DataType.BOOLEAN;
        }
        TimeUnit unit = shows(Trait.NANOSECONDS) ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND;
        if ((kinds & Classifier.TIME) != 0) {
            return DataType.time(unit);
        }
        if ((kinds & Classifier.DATED) != 0 && datesAgree(order)) {
            return !shows(Trait.CLOCK)
                    ? DataType.DATE
                    : shows(Trait.OFFSET) ? DataType.timestamp(unit, "UTC") : DataType.timestamp(unit);
        }
        return shows(Trait.NOT_UTF8) ? DataType.BINARY : DataType.STRING;
    }

    /// Where the options give the order, a date in the other one is an error and does not make the column text.
    private boolean datesAgree(DateOrder order) {
        return !(order == DateOrder.UNKNOWN && shows(Trait.DAY_FIRST) && shows(Trait.MONTH_FIRST))
                && !(shows(Trait.OFFSET) && shows(Trait.NO_OFFSET))
                && !(shows(Trait.NANOSECONDS) && shows(Trait.REMOTE));
    }
}
