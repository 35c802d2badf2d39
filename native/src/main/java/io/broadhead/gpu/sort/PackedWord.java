package io.broadhead.gpu.sort;

import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Work;
import java.util.ArrayList;
import java.util.List;

/// Fields that lie side by side in the low end of a 32-bit word, the most significant first.
record PackedWord(List<Field> fields) {
    /// Fills one word after another. A field may be split among them.
    static List<PackedWord> of(List<Field> fields) {
        List<List<Field>> words = new ArrayList<>();
        int room = 0;
        for (Field field : fields) {
            for (Field rest = field; rest.bits() > 0; ) {
                if (room == 0) {
                    words.add(new ArrayList<>());
                    room = Integer.SIZE;
                }
                Field piece = rest.leading(room);
                words.getLast().add(piece);
                room -= piece.bits();
                rest = rest.without(piece);
            }
        }
        return words.stream().map(PackedWord::new).toList();
    }

    int bits() {
        return fields.stream().mapToInt(Field::bits).sum();
    }

    /// Writes the word of each of some rows.
    ///
    /// @param listed their numbers, or [Buffer#NONE] for the first `rows`
    void write(Work work, Buffer listed, int rows, Buffer to) {
        work.dispatch(
                KeyWord.KERNELS.kernel("pack_fields"),
                rows,
                Argument.array(fields),
                Argument.word(fields.size()),
                listed,
                Argument.word(rows),
                to);
    }
}
