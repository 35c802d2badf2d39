package io.broadhead.io.dataset;

import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.OutputFiles;
import io.broadhead.io.text.Compression;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/// Changes the files of a partitioned folder all together or not at all.
///
/// New files are written to a hidden folder within it. Only when all are whole are they moved in and the old ones out,
/// and meanwhile a marker keeps scans away. Files are moved one by one, since an object store cannot rename a folder.
final class StagedFolder implements AutoCloseable {
    private record Move(Path from, Path to) {}

    private record Draft(Path file, List<Partition> partitions, String name) {}

    private final Path root;
    private final OldFiles existing;
    private final List<Listing.Entry> old;
    private final Path staging;
    private final Queue<Draft> drafts = new ConcurrentLinkedQueue<>();
    private final AtomicInteger staged = new AtomicInteger();

    /// The folders that are removed at the end if they are empty.
    private final Deque<Path> spare = new ArrayDeque<>();

    /// Whether old files lie in the hidden folder that could not be moved back.
    private boolean stranded;

    /// @param ending that of the new files
    StagedFolder(Path root, List<String> keys, String ending, OldFiles existing, Context context) throws IOException {
        this.root = root;
        this.existing = existing;
        boolean exists = Files.exists(root);
        if (exists && !Files.isDirectory(root)) {
            throw new IOException("it is not a folder");
        }
        ManagedFolders.refuseAround(root);
        this.old = exists ? Listing.of(root, context) : List.of();
        for (Listing.Entry file : old) {
            check(file, keys, ending);
        }
        if (!exists) {
            spare.push(Files.createDirectory(root));
        }
        this.staging = Files.createDirectory(root.resolve(OutputFiles.draftName()));
    }

    private void check(Listing.Entry file, List<String> keys, String ending) throws IOException {
        String holding = "it holds " + Quoting.quote(file.path().toString());
        if (existing == OldFiles.REFUSE) {
            throw new IOException(holding + "; say with PartitionOptions.withExisting whether to append or to replace");
        }
        List<String> columns =
                partitionsOf(file).stream().map(Partition::column).toList();
        if (columns.isEmpty() || columns.size() < file.folders().size()) {
            throw new IOException(holding + ", which lies in no partition");
        }
        if (existing != OldFiles.REPLACE && !columns.equals(keys)) {
            throw new IOException(holding + ", which is partitioned by " + columns + " and not by " + keys);
        }
        if (existing != OldFiles.REPLACE
                && !Compression.innerEnding(file.path()).equals(ending)) {
            throw new IOException(holding + ", which is not named *" + ending + " as the new files would be");
        }
    }

    private static List<Partition> partitionsOf(Listing.Entry file) {
        return file.folders().stream()
                .flatMap(folder -> Partition.parse(folder).stream())
                .toList();
    }

    /// Writes a file that will lie in these partitions. It may be called from any thread.
    void write(List<Partition> partitions, String name, OutputFiles.Content content) throws IOException {
        Path file = stagingFile();
        OutputFiles.create(file, existing != OldFiles.APPEND && !old.isEmpty(), content);
        drafts.add(new Draft(file, partitions, name));
    }

    private Path stagingFile() {
        return staging.resolve(Integer.toString(staged.getAndIncrement()));
    }

    void commit() throws IOException {
        List<Move> moves = new ArrayList<>();
        for (Draft draft : drafts) {
            List<String> folders =
                    draft.partitions.stream().map(Partition::folder).toList();
            moves.add(new Move(draft.file, enter(folders, true).resolve(draft.name)));
        }
        for (Listing.Entry file : replaced()) {
            var _ = enter(file.folders(), false);
            moves.add(new Move(file.path(), stagingFile()));
        }
        Path marker = root.resolve(ManagedFolders.WRITE_MARKER);
        try {
            Files.createFile(marker);
        } catch (FileAlreadyExistsException e) {
            throw new IOException("another write to it is under way", e);
        }
        try {
            moveAll(moves);
        } finally {
            if (!stranded) {
                Files.delete(marker);
            }
        }
    }

    /// Writers escape a value in more than one way, so the values are compared and not the names.
    private List<Listing.Entry> replaced() {
        Function<List<Partition>, List<Optional<String>>> values = partitions -> partitions.stream()
                .map(partition -> Optional.ofNullable(partition.value()))
                .toList();
        Set<List<Optional<String>>> written =
                drafts.stream().map(draft -> values.apply(draft.partitions)).collect(Collectors.toSet());
        return switch (existing) {
            case REFUSE, APPEND -> List.of();
            case REPLACE -> old;
            case REPLACE_PARTITIONS ->
                old.stream()
                        .filter(file -> written.contains(values.apply(partitionsOf(file))))
                        .toList();
        };
    }

    /// The folder at these names, once each has proved to be what it is called. A link would lead out of the dataset,
    /// and a file system that ignores case would give two values one folder.
    private Path enter(List<String> names, boolean creates) throws IOException {
        Path folder = root;
        for (String name : names) {
            folder = folder.resolve(name);
            if (creates && !Files.isDirectory(folder)) {
                spare.push(Files.createDirectory(folder));
            } else if (Files.isSymbolicLink(folder)) {
                throw new IOException("the partition " + Quoting.quote(folder.toString()) + " is a link");
            } else if (!Listing.nameOf(folder.toRealPath()).equals(name)) {
                throw new IOException("its file system takes the partitions " + Quoting.quote(name) + " and "
                        + Quoting.quote(Listing.nameOf(folder.toRealPath())) + " to be one folder");
            } else if (!creates) {
                spare.push(folder);
            }
        }
        return folder;
    }

    private void moveAll(List<Move> moves) throws IOException {
        int done = 0;
        try {
            for (; done < moves.size(); done++) {
                OutputFiles.move(moves.get(done).from, moves.get(done).to);
            }
        } catch (IOException | RuntimeException | Error failure) {
            stranded = true;
            for (Move move : moves.subList(0, done).reversed()) {
                OutputFiles.move(move.to, move.from);
            }
            stranded = false;
            throw failure;
        }
    }

    @Override
    public void close() throws IOException {
        if (stranded) {
            return;
        }
        for (Path file : Listing.childrenOf(staging)) {
            Files.delete(file);
        }
        Files.deleteIfExists(staging);
        for (Path folder : spare) {
            if (Files.isDirectory(folder) && Listing.childrenOf(folder).isEmpty()) {
                Files.delete(folder);
            }
        }
    }
}
