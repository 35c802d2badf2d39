package io.broadhead.gpu.table;

import io.broadhead.engine.column.Layout;
import io.broadhead.gpu.runtime.Buffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column's buffers on the device, in Arrow's layout.
///
/// @param layout of the values, or of the dictionary's entries
/// @param values 32-bit codes if there is a dictionary
/// @param validity [Buffer#NONE] if no row is null
/// @param firstBit the first row's place in a bitmap
/// @param texts what the views of the values or entries point into
/// @param parts if there are any, they hold the values and validity, until the column is
///     [gathered][DeviceColumn#gathered]
public record Stored(
        Layout layout,
        Buffer values,
        Buffer validity,
        int firstBit,
        @Nullable Dictionary dictionary,
        List<Text> texts,
        Parts parts)
        implements Storage {
    /// A column that lies in one place.
    public Stored(
            Layout layout,
            Buffer values,
            Buffer validity,
            int firstBit,
            @Nullable Dictionary dictionary,
            List<Text> texts) {
        this(layout, values, validity, firstBit, dictionary, texts, Parts.NONE);
    }

    @Override
    public Buffer values() {
        return inOnePlace(values);
    }

    @Override
    public Buffer validity() {
        return inOnePlace(validity);
    }

    private Buffer inOnePlace(Buffer buffer) {
        if (parts.isPresent()) {
            throw new IllegalStateException("a column in parts must be gathered before its buffers are used");
        }
        return buffer;
    }

    /// How the rows lie in `values`.
    public Layout rowLayout() {
        return dictionary == null ? layout : Layout.INT;
    }

    boolean hasValidity() {
        return validity.isPresent() || parts.have(Part::validity);
    }

    /// The dictionary's entries, or [Buffer#NONE].
    Buffer entries() {
        return dictionary == null ? Buffer.NONE : dictionary.entries();
    }

    /// The dictionary's entries as a column of their own.
    public Stored entriesAsColumn() {
        return new Stored(layout, entries(), Buffer.NONE, 0, null, texts);
    }

    @Override
    public Stored stored() {
        return this;
    }

    @Override
    public void writeTo(Words words) {
        words.word(layout.ordinal());
        words.address(entries());
        words.array(texts);
        new Part(0, values, validity, firstBit, entries(), Buffer.NONE, 0).writeTo(words);
        parts.writeTo(words);
    }
}
