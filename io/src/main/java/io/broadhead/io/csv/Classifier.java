package io.broadhead.io.csv;

import io.broadhead.expr.body.Ticks;
import io.broadhead.io.text.Moment;
import io.broadhead.io.text.Numeral;

/// Finds the kinds of column that could hold a value and lose nothing. It is used by one thread.
final class Classifier {
    // The low bits are the types of [Numeral] with a decimal point, and the next the same with a decimal comma.
    static final int COMMA_SHIFT = 3;
    static final int BOOLEAN = 1 << 6;
    static final int DATED = 1 << 7;
    static final int TIME = 1 << 8;
    static final int ANY_KIND = (1 << 9) - 1;

    /// What some value has shown, beyond its kinds.
    enum Trait {
        FRACTION,
        /// A point or a comma that cannot be separating thousands.
        DECIMAL_POINT,
        DECIMAL_COMMA,
        CLOCK,
        OFFSET,
        NO_OFFSET,
        NANOSECONDS,
        /// A time too far from 1970 to count in nanoseconds.
        REMOTE,
        DAY_FIRST,
        MONTH_FIRST,
        /// A value that is null unless the column is text.
        NULL_WORD,
        NOT_UTF8;

        int bit() {
            return 1 << ordinal();
        }
    }

    private final Spelling spelling;
    final Numeral numeral;
    final Moment moment = new Moment();

    /// Of the last value.
    int traits;

    Classifier(Spelling spelling) {
        this.spelling = spelling;
        this.numeral = new Numeral(spelling.thousands);
    }

    /// The kinds of a value that is not empty, or 0 if it can only be text.
    int classify(byte[] text, int offset, int length) {
        traits = 0;
        int kinds = spelling.trues.contains(text, offset, length) || spelling.falses.contains(text, offset, length)
                ? BOOLEAN
                : 0;
        if (numeral.read(text, offset, length, spelling.mark == 0 ? (byte) '.' : spelling.mark)) {
            note(Trait.DECIMAL_POINT, numeral.hasMark && !numeral.mayBeGrouped());
            note(Trait.FRACTION, !numeral.isWhole());
            int types = numeral.types();
            return kinds | types | (numeral.hasMark ? 0 : types << COMMA_SHIFT);
        }
        if (spelling.mark == 0 && numeral.read(text, offset, length, (byte) ',')) {
            note(Trait.DECIMAL_COMMA, !numeral.mayBeGrouped());
            note(Trait.FRACTION, true);
            return kinds | numeral.types() << COMMA_SHIFT;
        }
        if (moment.readDated(text, offset, length)) {
            noteDate();
            return kinds | (moment.oddYear ? 0 : DATED);
        }
        if (moment.readClock(text, offset, length)) {
            note(Trait.NANOSECONDS, moment.nanos % 1000 != 0);
            return kinds | TIME;
        }
        return kinds;
    }

    private void noteDate() {
        note(Trait.DAY_FIRST, moment.monthFirst == Moment.NO_DAY);
        note(Trait.MONTH_FIRST, moment.dayFirst == Moment.NO_DAY);
        note(Trait.CLOCK, moment.hasClock);
        note(moment.hasOffset ? Trait.OFFSET : Trait.NO_OFFSET, true);
        note(Trait.NANOSECONDS, moment.nanos % 1000 != 0);
        note(Trait.REMOTE, isRemote(moment.dayFirst) || isRemote(moment.monthFirst));
    }

    private boolean isRemote(long day) {
        return day != Moment.NO_DAY && Ticks.joinOverflows(moment.second(day), Moment.NANOS_PER_SECOND, moment.nanos);
    }

    private void note(Trait trait, boolean shown) {
        traits |= shown ? trait.bit() : 0;
    }
}
