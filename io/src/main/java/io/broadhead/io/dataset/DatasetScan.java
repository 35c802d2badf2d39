package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.column.StoredWords;
import io.broadhead.engine.column.Vec;
import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.engine.page.Pages;
import io.broadhead.engine.schedule.Job;
import io.broadhead.engine.source.Misfit;
import io.broadhead.engine.source.RowNumbers;
import io.broadhead.engine.source.Scan;
import io.broadhead.expr.FileException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// One reading of a dataset. Its morsels are the [shares][FileScan] of the files that the conditions leave.
final class DatasetScan implements Scan {
    /// An aggregate keeps a morsel's number in 23 bits.
    private static final int MOST_SHARES = 1 << 22;

    private final FileScan.Request request;
    private final List<FileScan> files;

    /// The first morsel of each file, and then the number of morsels.
    private final int[] starts;

    DatasetScan(FileScan.Request request) {
        this.request = request;
        int[] kept = IntStream.range(0, request.dataset().files().size())
                .filter(request.hints()::mayPass)
                .toArray();
        this.files = Arrays.stream(kept)
                .mapToObj(file -> new FileScan(request, file, MOST_SHARES / kept.length))
                .toList();
        this.starts = new int[files.size() + 1];
        for (int i = 0; i < files.size(); i++) {
            starts[i + 1] = starts[i] + files.get(i).shares();
        }
    }

    @Override
    public String describeRow(long number) {
        return "row " + RowNumbers.row(number) + " of "
                + request.dataset().files().get(RowNumbers.file(number)).name();
    }

    @Override
    public List<Morsel> morsels() {
        return Collections.nCopies(starts[files.size()], Morsel.UNKNOWN);
    }

    @Override
    public Reader newReader() {
        return new ShareReader();
    }

    @Override
    public Pages pages(int column, int first, int end, MemoryBudget memory) {
        List<Pages> shares = new ArrayList<>();
        for (int morsel = first; morsel < end; morsel++) {
            int position = fileOf(morsel);
            FileScan.Open open = files.get(position).open();
            FileScan.Share share = files.get(position).share(morsel - starts[position], open.scan());
            int stored = open.stored().indexOf(request.columns().names().get(column));
            shares.add(open.scan().pages(stored, share.first(), share.end(), memory));
        }
        return Pages.concat(shares);
    }

    /// The position of the file of which a morsel is a share.
    private int fileOf(int morsel) {
        int position = Arrays.binarySearch(starts, morsel);
        return position >= 0 ? position : -position - 2;
    }

    @Override
    public String summary() {
        int all = request.dataset().files().size();
        long[] opened = files.stream()
                .mapToLong(FileScan::rowsLeftOut)
                .filter(rows -> rows >= 0)
                .toArray();
        return "skipped " + (all - files.size()) + " of " + all + " files by their paths; opened " + opened.length
                + ", and skipped " + LongStream.of(opened).sum() + " of their rows";
    }

    @Override
    public void close() {
        files.forEach(FileScan::close);
    }

    /// One file's misfit suggests that others have one too. All are settled at once, or each would restart the query.
    private FileException forAllFiles(FileException failure) {
        if (!(failure.getCause() instanceof Misfit misfit)) {
            return failure;
        }
        return new FileException(
                requireNonNull(failure.getMessage()), new Misfit(requireNonNull(misfit.getMessage()), context -> {
                    misfit.widen(context);
                    new Job(context, files.size())
                            .run(() -> file -> files.get(file).settle(context));
                }));
    }

    private final class ShareReader implements Reader {
        private final ColumnLoader loader = new ColumnLoader(request);
        private @Nullable FileScan file;
        private @Nullable Reader reader;
        private List<Morsel> morsels = List.of();
        private int nextMorsel;
        private int endMorsel;
        private boolean inMorsel;
        private Morsel found = Morsel.UNKNOWN;

        // Rows are counted from the start of the file.
        private long nextRow;
        private long passedOver;

        @Override
        public void seek(int morsel) {
            int position = fileOf(morsel);
            FileScan next = files.get(position);
            boolean stays = next.equals(file);
            if (file != null) {
                file.finishShare();
            }
            file = next;
            reader = stays ? reader : null;
            try {
                enter(next, morsel - starts[position]);
            } catch (FileException failure) {
                throw forAllFiles(failure);
            }
        }

        private void enter(FileScan next, int number) {
            FileScan.Open open = next.open();
            FileScan.Share share = next.share(number, open.scan());
            morsels = open.scan().morsels();
            nextMorsel = share.first();
            endMorsel = share.end();
            if (reader == null && nextMorsel < endMorsel) {
                reader = open.scan().newReader();
                loader.moveTo(next, open.stored(), reader);
            }
            long rows = nextMorsel();
            for (int i = nextMorsel; i < endMorsel && !morsels.get(i).equals(Morsel.UNKNOWN); i++) {
                rows += morsels.get(i).rows();
            }
            found = new Morsel(RowNumbers.of(next.index(), nextRow), rows);
        }

        /// Moves to the share's next morsel if there is one, and gives its rows.
        private long nextMorsel() {
            inMorsel = false;
            if (nextMorsel == endMorsel) {
                return 0;
            }
            requireNonNull(reader).seek(nextMorsel);
            Morsel listed = morsels.get(nextMorsel++);
            if (!((listed.equals(Morsel.UNKNOWN) ? reader.found() : listed) instanceof Morsel morsel)) {
                endMorsel = nextMorsel;
                requireNonNull(file).endsBefore(nextMorsel - 1);
                return 0;
            }
            inMorsel = true;
            nextRow = morsel.firstRow();
            return morsel.rows();
        }

        @Override
        public Morsel found() {
            return found;
        }

        @Override
        public int next() {
            long expected = nextRow;
            try {
                while (inMorsel) {
                    int size = requireNonNull(reader).next();
                    if (size > 0) {
                        passedOver = nextRow - expected;
                        nextRow += size;
                        return size;
                    }
                    var _ = nextMorsel();
                }
                return 0;
            } catch (FileException failure) {
                throw forAllFiles(failure);
            }
        }

        @Override
        public long passedOver() {
            return passedOver;
        }

        @Override
        public Vec load(int column, int @Nullable [] rows, int count) {
            try {
                return loader.load(column, rows, count);
            } catch (FileException failure) {
                throw forAllFiles(failure);
            }
        }

        @Override
        public @Nullable StoredWords inPlace(int column) {
            return loader.inPlace(column);
        }

        @Override
        public int magnitude(int column) {
            return loader.magnitude(column);
        }
    }
}
