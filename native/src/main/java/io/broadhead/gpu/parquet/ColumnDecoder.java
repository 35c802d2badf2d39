package io.broadhead.gpu.parquet;

import io.broadhead.engine.column.Layout;
import io.broadhead.engine.page.Page;
import io.broadhead.engine.page.Pages;
import io.broadhead.expr.DataType;
import io.broadhead.gpu.codegen.Shader;
import io.broadhead.gpu.primitive.PrefixSums;
import io.broadhead.gpu.runtime.Argument;
import io.broadhead.gpu.runtime.Buffer;
import io.broadhead.gpu.runtime.Count;
import io.broadhead.gpu.runtime.Declined;
import io.broadhead.gpu.runtime.Work;
import io.broadhead.gpu.table.DeviceColumn;
import io.broadhead.gpu.table.Dictionary;
import io.broadhead.gpu.table.NewColumn;
import io.broadhead.gpu.table.Stored;
import io.broadhead.gpu.table.Text;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/// Dispatches `parquet/rows.h` for one column.
final class ColumnDecoder {
    private static final Shader KERNELS = Shader.file("parquet/rows.h");

    /// Strings stay codes while there are at least so many rows to an entry.
    private static final int ROWS_PER_ENTRY = 2;

    private static final BigInteger MOST_IN_TWO_WORDS = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);

    private final Work work;
    private final DataType type;
    private final Layout layout;

    private ColumnDecoder(Work work, DataType type) {
        this.work = work;
        this.type = type;
        this.layout = Layout.of(type);
    }

    static DeviceColumn decode(Work work, DataType type, Pages pages) {
        List<Text> buffers =
                pages.buffers().stream().map(buffer -> Text.of(work, buffer)).toList();
        return new ColumnDecoder(work, type).decode(new PageList(buffers, pages.slices()));
    }

    private DeviceColumn decode(PageList rows) {
        PageList dictionaries = rows.valuesOf(rows.pages().map(Page::dictionary).filter(Objects::nonNull));
        if (layout == Layout.VIEW && dictionaries.rows() > 0) {
            PageList entries =
                    rows.valuesOf(rows.pages().map(page -> Objects.requireNonNullElse(page.dictionary(), page)));
            if (type instanceof DataType.Dictionary || entries.rows() <= rows.rows() / ROWS_PER_ENTRY) {
                return codes(rows, entries);
            }
        }
        return values(rows, hasNulls(rows), dictionaries, entries(dictionaries));
    }

    private static boolean hasNulls(PageList rows) {
        return rows.pages().anyMatch(page -> page.levels().count() > 0);
    }

    /// The dictionaries of all row groups lie end to end, and with them the values of the pages that have none.
    private DeviceColumn codes(PageList rows, PageList entries) {
        Stored dictionary = entries(entries).stored();
        NewColumn codes = NewColumn.of(work, Layout.INT, rows.rows(), hasNulls(rows));
        work.dispatch(
                KERNELS.kernel("read_codes"),
                rows.rows(),
                rows.placedIn(entries),
                levels(rows, hasNulls(rows)),
                codes,
                work.failure());
        return new DeviceColumn(
                type,
                new Stored(
                        layout,
                        codes.values(),
                        codes.validity(),
                        0,
                        new Dictionary(dictionary.values(), entries.rows(), null),
                        dictionary.texts()),
                null);
    }

    private DeviceColumn entries(PageList values) {
        DeviceColumn none = DeviceColumn.over(type, Buffer.NONE);
        return values.rows() == 0 ? none : values(values, false, values.valuesOf(Stream.of()), none);
    }

    /// @param entries the values of `dictionaries`
    private DeviceColumn values(PageList rows, boolean nullable, PageList dictionaries, DeviceColumn entries) {
        PageList integers = rows.valuesIn(Page.Encoding.DELTAS);
        PageList strings = rows.valuesIn(Page.Encoding.DELTA_LENGTHS);
        PageList prefixed = rows.valuesIn(Page.Encoding.DELTA_PREFIXES);
        RebuiltStrings rebuilt = RebuiltStrings.of(work, prefixed);
        long joinedBytes = layout == Layout.VIEW
                ? (long) rows.rows()
                        * rows.valuesIn(Page.Encoding.SPLIT)
                                .pages()
                                .mapToInt(Page::width)
                                .max()
                                .orElse(0)
                : 0;
        Buffer joined = allocateText(work, joinedBytes);

        List<Text> texts = new ArrayList<>(rows.buffers());
        Argument prepared = Argument.struct(List.of(
                entries,
                Deltas.sums(work, integers),
                Deltas.offsets(work, strings),
                rebuilt,
                add(texts, rebuilt.text(), rebuilt.bytes()),
                joined,
                add(texts, joined, joinedBytes)));
        NewColumn column = NewColumn.of(work, layout, rows.rows(), nullable);
        work.dispatch(
                KERNELS.kernel("read_values"),
                rows.rows(),
                rows.placedIn(dictionaries, integers, strings, prefixed),
                levels(rows, nullable),
                prepared,
                target(),
                column,
                work.failure());
        return column.written(type, List.copyOf(texts));
    }

    /// Adds text that kernels make, unless it is empty, and gives its index.
    private static Argument add(List<Text> texts, Buffer text, long bytes) {
        Argument index = Argument.word(texts.size());
        if (bytes > 0) {
            texts.add(new Text(text, bytes, null));
        }
        return index;
    }

    /// Whole words, since kernels read it by them.
    static Buffer allocateText(Work work, long bytes) {
        if (bytes > Integer.MAX_VALUE) {
            throw new Declined("a column's pages decode to more than 2 GiB of new text");
        }
        return bytes == 0 ? Buffer.NONE : work.allocateInts(Math.ceilDiv(bytes, Integer.BYTES));
    }

    private Argument levels(PageList rows, boolean nullable) {
        if (!nullable) {
            return Argument.struct(List.of(Buffer.NONE, Buffer.NONE));
        }
        Buffer before = work.allocateBits(rows.rows());
        Argument levels = Argument.struct(List.of(work.allocateBits(rows.rows()), before));
        work.dispatch(KERNELS.kernel("read_levels"), rows.rows(), rows, levels);
        var _ = PrefixSums.inPlace(work, before, Count.of(Math.ceilDiv(rows.rows(), Integer.SIZE)));
        return levels;
    }

    /// As `Target`. Kernels rely on values that keep the promises of their types.
    private Argument target() {
        List<BigInteger> limits = switch (type.decoded()) {
            case DataType.Int integer
            when integer.bits() < Integer.SIZE ->
                List.of(BigInteger.valueOf(integer.min()), BigInteger.valueOf(integer.max()));
            case DataType.TimeOfDay time -> List.of(BigInteger.ZERO, BigInteger.valueOf(time.perDay() - 1));
            case DataType.Decimal decimal -> {
                BigInteger most = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
                yield List.of(most.negate(), most);
            }
            default -> List.of(MOST_IN_TWO_WORDS.not(), MOST_IN_TWO_WORDS);
        };
        return words -> {
            for (BigInteger limit : limits) {
                words.word(limit.longValue());
                words.word(limit.shiftRight(Long.SIZE).longValue());
            }
            words.word(
                    type.decoded() instanceof DataType.Timestamp time
                            ? time.unit().perSecond()
                            : 1);
        };
    }
}
