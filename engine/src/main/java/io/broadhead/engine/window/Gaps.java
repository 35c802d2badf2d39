package io.broadhead.engine.window;

import io.broadhead.expr.DataType;
import io.broadhead.expr.body.Floats;
import io.broadhead.expr.body.Wide;
import org.jspecify.annotations.Nullable;

/// Fills each run of nulls that has a value on both sides in its partition: with f64s on the line between them, or by
/// picking the nearer.
final class Gaps implements Kernel {
    private final Operand column;

    /// Null to pick.
    private final long @Nullable [] values;

    /// Where each row lies, ascending, or null if at its index.
    private final long @Nullable [] places;

    private final boolean placesFloat;

    /// The indices of the values around the present gap. They lie outside the partition where there is none.
    private int before;

    private int after = -1;

    Gaps(Operand values, @Nullable Operand places, boolean picks) {
        this.column = values;
        this.values = picks ? null : values.words();
        this.places = places == null ? null : places.words();
        this.placesFloat = places != null && places.type() instanceof DataType.Floating;
    }

    @Override
    public void fill(Cells cells) {
        for (int i = 0; i < cells.size; i++) {
            int index = cells.first + i;
            if (column.isValid(index)) {
                cells.words[i] = values == null ? index : values[index];
                continue;
            }
            if (index >= after) {
                before = index - 1;
                after = index;
                do {
                    after++;
                } while (after < cells.ends[i] && !column.isValid(after));
            }
            cells.nulls[i] = before < cells.starts[i] || after == cells.ends[i];
            if (!cells.nulls[i]) {
                cells.words[i] =
                        values == null ? index - before < after - index ? before : after : onLine(values, index);
            }
        }
    }

    private long onLine(long[] words, int index) {
        double length = distance(after);
        return Double.doubleToRawLongBits(Floats.between(
                Double.longBitsToDouble(words[before]),
                Double.longBitsToDouble(words[after]),
                length == 0 ? 0 : distance(index) / length));
    }

    private double distance(int index) {
        if (places == null) {
            return index - before;
        }
        return placesFloat
                ? Double.longBitsToDouble(places[index]) - Double.longBitsToDouble(places[before])
                : Wide.toDouble(places[index] - places[before], 0);
    }
}
