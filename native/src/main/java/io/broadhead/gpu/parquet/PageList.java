package io.broadhead.gpu.parquet;

import io.broadhead.engine.page.Page;
import io.broadhead.engine.page.Pages;
import io.broadhead.engine.page.RunTable;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.table.DeviceTable;
import io.broadhead.gpu.table.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Rows of pages, one after another, as `Pages` in `parquet/pages.h`.
final class PageList implements Argument {
    private final List<Text> buffers;
    private final List<Pages.Slice> slices;
    private final int[] firstRows;
    private final Map<Page, Integer> firstRowOfEach = new HashMap<>();

    PageList(List<Text> buffers, List<Pages.Slice> slices) {
        this.buffers = buffers;
        this.slices = slices;
        this.firstRows = new int[slices.size() + 1];
        for (int i = 0; i < slices.size(); i++) {
            firstRowOfEach.putIfAbsent(slices.get(i).page(), firstRows[i]);
            DeviceTable.requireFew((long) firstRows[i] + slices.get(i).rows());
            firstRows[i + 1] = firstRows[i] + slices.get(i).rows();
        }
    }

    /// A list with a row for each value of these pages, and none for their nulls. A page counts once.
    PageList valuesOf(Stream<Page> pages) {
        return new PageList(
                buffers,
                pages.filter(page -> page.values() > 0)
                        .distinct()
                        .map(page -> new Pages.Slice(page, 0, 0, page.values()))
                        .toList());
    }

    /// The same of its own pages that have an encoding.
    PageList valuesIn(Page.Encoding encoding) {
        return valuesOf(pages().filter(page -> page.encoding() == encoding));
    }

    Stream<Page> pages() {
        return slices.stream().map(Pages.Slice::page);
    }

    List<Text> buffers() {
        return buffers;
    }

    int rows() {
        return firstRows[slices.size()];
    }

    /// The list, with each page's place taken from the first of some lists of values that has its dictionary or, if it
    /// has none, the page itself.
    Argument placedIn(PageList... decoded) {
        List<Argument> pages = IntStream.range(0, slices.size())
                .mapToObj(i ->
                        page(slices.get(i), firstRows[i], placeOf(slices.get(i).page(), decoded)))
                .toList();
        return Argument.struct(List.of(Argument.array(pages), Argument.word(pages.size()), Argument.word(rows())));
    }

    private static int placeOf(Page page, PageList... decoded) {
        for (PageList list : decoded) {
            if (list.firstRowOfEach.get(Objects.requireNonNullElse(page.dictionary(), page)) instanceof Integer row) {
                return row;
            }
        }
        return 0;
    }

    private Argument page(Pages.Slice slice, int firstRow, int place) {
        Page page = slice.page();
        return words -> {
            words.word(firstRow);
            words.word(slice.rowsBefore());
            words.word(slice.valuesBefore());
            words.word(place);
            words.word(page.dictionary() == null ? 0 : page.dictionary().values());
            words.word(page.encoding().ordinal());
            words.word(page.form().ordinal());
            words.word(page.width());
            words.word(page.values());
            words.address(buffers.get(page.buffer()).bytes());
            words.word(page.buffer());
            words.word(page.start());
            words.word(page.size());
            for (RunTable table : List.of(page.levels(), page.runs(), page.prefixes())) {
                words.word(table.offset());
                words.word(table.count());
                words.word(table.origin());
            }
        };
    }

    @Override
    public void writeTo(Words words) {
        placedIn().writeTo(words);
    }
}
