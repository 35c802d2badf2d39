package io.broadhead.gpu.sort;

import io.broadhead.gpu.runtime.Argument;
import java.util.List;

/// The keys by which `compare_rows` in `sort/keys.h` orders two rows, as `SortKeys` there.
public record SortKeys(List<SortKey> keys) implements Argument {
    @Override
    public void writeTo(Words words) {
        words.array(keys);
        words.word(keys.size());
    }
}
