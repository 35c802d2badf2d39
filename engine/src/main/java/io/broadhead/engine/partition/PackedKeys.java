package io.broadhead.engine.partition;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.Batch;
import io.broadhead.engine.column.Bounds;
import io.broadhead.engine.column.Codebook;
import io.broadhead.engine.column.Column;
import io.broadhead.engine.column.JointCodebook;
import io.broadhead.engine.column.Layout;
import io.broadhead.engine.column.Table;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.column.WordReader;
import io.broadhead.engine.schedule.Context;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Estimates;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A table's keys as one word for each row, equal exactly where the keys are. Each column is a digit, so words
/// ascend where integer keys do.
final class PackedKeys {
    /// A value's digit is its word, or its string's joint code, plus `bias`. That of a null is 0.
    private record Digit(
            Column column, long radix, long bias, @Nullable JointCodebook codes) {}

    private final Table keys;
    private final List<Digit> digits;

    private PackedKeys(Table keys, List<Digit> digits) {
        this.keys = keys;
        this.digits = digits;
    }

    /// There are none if the keys need more than a word.
    static Optional<PackedKeys> of(Table keys, Context context) {
        Column first = keys.columns().getFirst();
        if (keys.columns().size() == 1 && Layout.of(first.type()).bytes(1) <= Long.BYTES && !mayBeNull(first)) {
            return Optional.of(new PackedKeys(keys, List.of(new Digit(first, 0, 0, null))));
        }
        if (!keys.columns().stream().allMatch(column -> WordReader.reads(column.type()) || isEncodedText(column))) {
            return Optional.empty();
        }
        List<Digit> digits = new ArrayList<>();
        long combinations = 1;
        for (Column column : keys.columns()) {
            Digit digit = WordReader.reads(column.type()) ? ofWords(column, context) : ofText(column, context);
            if (digit.radix <= 0 || Math.unsignedMultiplyHigh(combinations, digit.radix) != 0) {
                return Optional.empty();
            }
            combinations *= digit.radix;
            digits.add(digit);
        }
        return Optional.of(new PackedKeys(keys, digits));
    }

    private static boolean mayBeNull(Column column) {
        return column.chunks().stream().anyMatch(chunk -> chunk.validity() != null);
    }

    /// Every entry is hashed, so they must not outnumber the rows.
    private static boolean isEncodedText(Column column) {
        return Layout.of(column.type()) == Layout.VIEW
                && column.chunks().stream().allMatch(chunk -> chunk.codebook() != null)
                && column.codebooks().stream().mapToLong(Codebook::size).sum() <= column.length();
    }

    /// A span of more than 63 bits gives a radix that is not positive.
    private static Digit ofWords(Column column, Context context) {
        // The column remembers its chunks' bounds, so they can be found in parallel first.
        new Job(context, column.chunks().size()).run(() -> column::bounds);
        Bounds bounds = Estimates.bounds(column);
        long span = bounds.greatest() - bounds.least();
        return new Digit(column, span < 0 ? 0 : span + 2, 1 - bounds.least(), null);
    }

    private static Digit ofText(Column column, Context context) {
        JointCodebook joint = JointCodebook.merging(column.codebooks(), context.memory());
        return new Digit(column, joint.codebook().size() + 1L, 1, joint);
    }

    /// Takes the words of the rows from `first` on.
    interface Reader {
        /// Says whether to go on. It may change the words.
        boolean read(long[] words, int first, int count);
    }

    /// Says whether the reader took every row of the stripe.
    boolean forEachBatch(Stripe stripe, Reader reader) {
        KeyReader source = new KeyReader(keys);
        WordReader widener = new WordReader();
        long[] words = new long[Batch.MAX_ROWS];
        for (int row = stripe.from(), count; row < stripe.to(); row += count) {
            count = source.load(row, stripe.to());
            for (int k = 0; k < digits.size(); k++) {
                append(digits.get(k), source.keys()[k], widener, words, count, k == 0);
            }
            if (!reader.read(words, row, count)) {
                return false;
            }
        }
        return true;
    }

    private static void append(Digit digit, Vec key, WordReader widener, long[] words, int count, boolean leading) {
        long radix = leading ? 0 : digit.radix;
        long bias = digit.bias;
        byte[] valid = key.validity();
        if (digit.codes instanceof JointCodebook joint) {
            int[] renumbered = requireNonNull(joint.codes().get(key.codebook()));
            int[] codes = key.ints();
            for (int i = 0; i < count; i++) {
                words[i] = words[i] * radix
                        + (valid == null ? renumbered[codes[i]] + bias : (renumbered[codes[i]] + bias) * valid[i]);
            }
        } else {
            long[] values = widener.of(key, count);
            for (int i = 0; i < count; i++) {
                words[i] = words[i] * radix + (valid == null ? values[i] + bias : (values[i] + bias) * valid[i]);
            }
        }
    }
}
