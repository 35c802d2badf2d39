package io.broadhead.io.dataset;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.schedule.Context;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.bytes.InputFile;
import io.broadhead.io.bytes.Unreadable;
import java.io.IOException;
import java.nio.file.ClosedFileSystemException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/// Finds the data files that a file, a folder or a glob stands for.
public final class Listing {
    /// @param folders the names of those between it and the folder that was listed
    record Entry(Path path, long size, List<String> folders) {
        String name() {
            return nameOf(path);
        }
    }

    /// @param ancestry the keys of this folder and those around it, by which a cycle of links shows
    private record Folder(Path path, List<String> names, BitSet expected, List<Object> ancestry) {}

    private record Contents(List<Entry> files, List<Folder> folders) {}

    private Listing() {}

    /// Whether a path stands for any number of files. One that exists is never taken as a glob.
    public static boolean isDataset(Path path) {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).isDirectory();
        } catch (IOException | ClosedFileSystemException _) {
            return Glob.hasWildcards(path);
        }
    }

    /// The files in the order of their paths, without markers and hidden files.
    static List<Entry> of(Path location, Context context) throws IOException {
        if (!isDataset(location)) {
            return List.of(new Entry(location, InputFile.checkIsFile(location).size(), List.of()));
        }
        Path root = location;
        List<String> pattern = new ArrayList<>();
        while (Glob.hasWildcards(root) && !Files.isDirectory(root) && root.getFileName() != null) {
            pattern.addFirst(nameOf(root));
            root = Objects.requireNonNullElse(
                    root.getParent(), root.getFileSystem().getPath(""));
        }
        ManagedFolders.refuseAround(root);
        Glob glob = new Glob(pattern);
        List<Entry> files = new ArrayList<>();
        for (List<Folder> level = List.of(new Folder(root, List.of(), glob.start(), List.of())); !level.isEmpty(); ) {
            List<Folder> folders = level;
            List<Contents> found = context.map(folders.size(), i -> list(folders.get(i), glob));
            found.forEach(contents -> files.addAll(contents.files));
            level = found.stream()
                    .flatMap(contents -> contents.folders.stream())
                    .toList();
        }
        return sorted(files);
    }

    private static List<Entry> sorted(List<Entry> files) {
        Map<String, Entry> byPath = new TreeMap<>();
        files.forEach(file -> byPath.put(String.join("\0", plus(file.folders, file.name())), file));
        return List.copyOf(byPath.values());
    }

    private static Contents list(Folder folder, Glob glob) {
        List<Path> children = Unreadable.guard(folder.path, () -> childrenOf(folder.path));
        List<String> names = children.stream().map(Listing::nameOf).toList();
        ManagedFolders.refuse(folder.path, names::contains);
        Contents contents = new Contents(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < children.size(); i++) {
            Path child = children.get(i);
            BitSet expected = glob.after(folder.expected, names.get(i));
            if (expected.isEmpty()) {
                continue;
            }
            BasicFileAttributes attributes =
                    Unreadable.guard(child, () -> Files.readAttributes(child, BasicFileAttributes.class));
            if (attributes.isDirectory()) {
                Object key = Objects.requireNonNullElse(attributes.fileKey(), child);
                if (folder.ancestry.contains(key)) {
                    throw new Unreadable(Quoting.quote(child.toString()) + " leads back to a folder around it");
                }
                contents.folders.add(
                        new Folder(child, plus(folder.names, names.get(i)), expected, plus(folder.ancestry, key)));
            } else if (glob.isComplete(expected)) {
                contents.files.add(new Entry(child, attributes.size(), folder.names));
            }
        }
        return contents;
    }

    static List<Path> childrenOf(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            entries.forEach(children::add);
        } catch (DirectoryIteratorException e) {
            throw requireNonNull(e.getCause());
        } catch (NotDirectoryException _) {
            throw new Unreadable("it is not a folder");
        }
        return children;
    }

    /// Object stores end the name of a folder with a slash.
    static String nameOf(Path path) {
        String name = Objects.toString(path.getFileName(), "");
        return name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
    }

    private static <T> List<T> plus(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
