package io.broadhead.engine.sort;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Vec;
import io.broadhead.expr.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/// Fills in the words of many rows. Where the words of one place differ in few bits, those of the next
/// places are
/// packed in below them, so that narrow keys and the digits of strings are sorted at once.
final class WordPacker {
    /// Words that have this many more bits than the rows' number seldom tie by chance.
    private static final int AMPLE_BITS = 20;

    /// What the words of one place have in common.
    ///
    /// @param some the bits that some word has
    /// @param all the bits that every word has
    private record Survey(long least, long greatest, long some, long all) {
        static final Survey EMPTY = new Survey(Long.MAX_VALUE, Long.MIN_VALUE, 0, -1);

        Survey with(long[] words, int from, int to) {
            long anyBits = 0;
            long everyBits = -1;
            for (int i = from; i < to; i++) {
                anyBits |= words[i];
                everyBits &= words[i];
            }
            Extent extent = Extent.of(words, from, to);
            return and(new Survey(extent.least(), extent.greatest(), anyBits, everyBits));
        }

        Survey and(Survey other) {
            return new Survey(
                    Math.min(least, other.least),
                    Math.max(greatest, other.greatest),
                    some | other.some,
                    all & other.all);
        }
    }

    private final Items items;
    private final long[] spare;
    private final Stretch stretch;

    /// The bits of each word that are filled.
    private int used;

    /// @param spare an array that may be overwritten at the stretch's positions
    WordPacker(Items items, long[] spare, Stretch stretch) {
        this.items = items;
        this.spare = spare;
        this.stretch = stretch;
    }

    /// Packs from a place on, and gives the one that tells apart the rows whose words tie. A key's only word is
    /// left
    /// as it is, if that key is the last.
    Place pack(Place first) {
        Place place = first;
        int enough = Math.min(Long.SIZE, Extent.bitsOf(stretch.to() - stretch.from()) + AMPLE_BITS);
        while (!place.isEnd() && used < enough) {
            SortWords kind = place.column().words();
            boolean text = place.column().isText() && place.depth() != SortWords.NULLS;
            long[] words = used == 0 ? items.words() : spare;
            if (used == 0 && !text && place.at(kind.after(place.depth(), 0)).isEnd()) {
                int depth = place.depth();
                forEachBatch(place, (values, count, at) -> kind.write(values, count, depth, words, at));
                return place.at(SortWords.DONE);
            }
            Survey survey = load(place, words);
            // The longest string decides whether another word follows. Its flag is a bit that only some words may have.
            Place after =
                    place.at(Math.max(kind.after(place.depth(), survey.some), kind.after(place.depth(), survey.all)));
            List<Digit> digits = text
                    ? varyingBits(survey.some ^ survey.all)
                    : List.of(new Digit(survey.least, 0, Extent.bitsOf(survey.greatest - survey.least)));
            int width = digits.stream().mapToInt(Digit::bits).sum();
            if (used == 0 && width >= enough) {
                return after;
            }
            if (used + width > Long.SIZE) {
                // One flag for nulls is not worth cutting the values short for.
                append(words, digits, used == 1 ? 0 : Long.SIZE - used);
                return place;
            }
            append(words, digits, width);
            place = text && width == 0 && after.key() == place.key() && SortWords.isDeep(place.depth())
                    ? pastSharedPrefix(place)
                    : after;
        }
        return place;
    }

    /// Letters and digits differ only in the low bits of their bytes.
    private static List<Digit> varyingBits(long varying) {
        List<Digit> digits = new ArrayList<>();
        for (int shift = Long.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            long bits = varying >>> shift & 0xFF;
            if (bits != 0) {
                int lowest = Long.numberOfTrailingZeros(bits);
                digits.add(new Digit(Long.MIN_VALUE, shift + lowest, Extent.bitsOf(bits) - lowest));
            }
        }
        return digits;
    }

    /// Shifts in the first `width` bits of the digits. A full word has its sign flipped, to compare as signed.
    private void append(long[] source, List<Digit> digits, int width) {
        if (width == 0) {
            return;
        }
        boolean empty = used == 0;
        used += width;
        long flip = used == Long.SIZE ? Long.MIN_VALUE : 0;
        long[] words = items.words();
        stretch.forEach((from, to) -> {
            long[] field = new long[Batch.MAX_ROWS];
            for (int start = from; start < to; start += field.length) {
                int count = Math.min(field.length, to - start);
                System.arraycopy(source, start, field, 0, count);
                if (empty) {
                    Arrays.fill(words, start, start + count, 0);
                }
                for (int i = 0, left = width; left > 0; i++) {
                    Digit digit = digits.get(i);
                    int bits = Math.min(left, digit.bits());
                    left -= bits;
                    shiftIn(
                            field,
                            count,
                            digit.base(),
                            digit.shift() + digit.bits() - bits,
                            bits,
                            left == 0 ? flip : 0,
                            words,
                            start);
                }
            }
        });
    }

    private static void shiftIn(
            long[] field, int count, long base, int shift, int bits, long flip, long[] words, int at) {
        long mask = (1L << bits) - 1;
        for (int i = 0; i < count; i++) {
            words[at + i] = (words[at + i] << bits | ((field[i] - base) >>> shift & mask)) ^ flip;
        }
    }

    private Survey load(Place place, long[] words) {
        AtomicReference<Survey> survey = new AtomicReference<>(Survey.EMPTY);
        forEachBatch(place, (values, count, at) -> {
            place.column().words().write(values, count, place.depth(), words, at);
            survey.accumulateAndGet(Survey.EMPTY.with(words, at, at + count), Survey::and);
        });
        return requireNonNull(survey.get());
    }

    private Place pastSharedPrefix(Place place) {
        Vec first = place.column().values().load(items.rows()[stretch.from()], null, 1, new Vec(DataType.STRING, 1));
        AtomicInteger shared = new AtomicInteger(Integer.MAX_VALUE);
        forEachBatch(
                place,
                (values, count, _) -> shared.accumulateAndGet(
                        SortWords.firstDifference(first, values, count, place.depth()), Math::min));
        return place.at(shared.get());
    }

    private interface Reader {
        void read(Vec values, int count, int at);
    }

    private void forEachBatch(Place place, Reader reader) {
        stretch.forEach((from, to) -> {
            int[] rows = new int[Batch.MAX_ROWS];
            Vec values = new Vec(place.column().words().type(), rows.length);
            for (int start = from; start < to; start += rows.length) {
                stretch.context().checkCancelled();
                int count = Math.min(rows.length, to - start);
                System.arraycopy(items.rows(), start, rows, 0, count);
                reader.read(place.column().load(rows, count, values), count, start);
            }
        });
    }
}
