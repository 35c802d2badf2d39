package io.broadhead.io;

import io.broadhead.io.bytes.ByteRange;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/// Stands in for an object store. It serves a local file or folder through bare [SeekableByteChannel]s, records each
/// read, cannot rename at once, and fails on request.
public final class RecordedStore extends FileSystemProvider {
    private final Path local;
    private final FileSystem system = new Store();
    private final List<ByteRange> reads = new CopyOnWriteArrayList<>();
    private final Set<Path> opened = ConcurrentHashMap.newKeySet();
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger mostOpen = new AtomicInteger();
    private final AtomicLong room = new AtomicLong(Long.MAX_VALUE);
    private volatile IntPredicate failingMoves = _ -> false;
    private int moves;

    private final class Handler implements InvocationHandler {
        private final Path path;

        Handler(Path path) {
            this.path = path;
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            if (method.getName().equals("getFileSystem")) {
                return system;
            }
            Object result = call(path, method, arguments);
            return result instanceof Path other ? remote(other) : result;
        }
    }

    public RecordedStore(Path local) {
        this.local = local;
    }

    public Path path() {
        return remote(local);
    }

    private Path remote(Path path) {
        return (Path)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Path.class}, new Handler(path));
    }

    private static Path local(Path path) {
        return Proxy.isProxyClass(path.getClass()) ? ((Handler) Proxy.getInvocationHandler(path)).path : path;
    }

    private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(
                    target,
                    arguments == null
                            ? null
                            : Arrays.stream(arguments)
                                    .map(argument -> argument instanceof Path path ? local(path) : argument)
                                    .toArray());
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /// The reads since the last call.
    public List<ByteRange> takeReads() {
        List<ByteRange> taken = List.copyOf(reads);
        reads.clear();
        return taken;
    }

    /// The local files that were opened since the last call.
    public Set<Path> takeOpened() {
        Set<Path> taken = Set.copyOf(opened);
        opened.clear();
        mostOpen.set(0);
        return taken;
    }

    public int openNow() {
        return open.get();
    }

    /// The most files that were open at once since [#takeOpened].
    public int mostOpen() {
        return mostOpen.get();
    }

    /// Makes writes fail once they have taken so many more bytes.
    public void fillUpAfter(long bytes) {
        room.set(bytes);
    }

    /// Makes some moves fail, which are counted from 0 from now on.
    public void failMoves(IntPredicate numbers) {
        moves = 0;
        failingMoves = numbers;
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        SeekableByteChannel channel = Files.newByteChannel(local(path), options);
        opened.add(local(path));
        mostOpen.accumulateAndGet(open.incrementAndGet(), Math::max);
        return (SeekableByteChannel) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SeekableByteChannel.class}, (proxy, method, arguments) -> {
                    Object result = record(channel, method, arguments);
                    return result instanceof SeekableByteChannel ? proxy : result;
                });
    }

    private Object record(SeekableByteChannel channel, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "read" -> {
                long before = channel.position();
                int count = channel.read((ByteBuffer) arguments[0]);
                reads.add(new ByteRange(before, channel.position()));
                return count;
            }
            case "write" -> {
                if (room.addAndGet(-((ByteBuffer) arguments[0]).remaining()) < 0) {
                    throw new IOException("No space left on device");
                }
            }
            case "close" -> open.addAndGet(channel.isOpen() ? -1 : 0);
            default -> {}
        }
        return call(channel, method, arguments);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return Files.readAttributes(local(path), type, options);
    }

    @Override
    public String getScheme() {
        return "recorded";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> env) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path dir, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> entries;
        try (Stream<Path> listed = Files.list(local(dir))) {
            entries = listed.map(this::remote).toList();
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path dir, FileAttribute<?>... attributes) throws IOException {
        Files.createDirectory(local(dir));
    }

    @Override
    public void delete(Path path) throws IOException {
        Files.delete(local(path));
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        if (List.of(options).contains(StandardCopyOption.ATOMIC_MOVE)) {
            throw new AtomicMoveNotSupportedException(source.toString(), target.toString(), "a store only copies");
        }
        if (failingMoves.test(moves++)) {
            throw new IOException("the connection was lost");
        }
        Files.move(local(source), local(target), options);
    }

    @Override
    public boolean isSameFile(Path path, Path other) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isHidden(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        local.getFileSystem().provider().checkAccess(local(path), modes);
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    private final class Store extends FileSystem {
        @Override
        public FileSystemProvider provider() {
            return RecordedStore.this;
        }

        @Override
        public void close() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean isOpen() {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean isReadOnly() {
            throw new UnsupportedOperationException();
        }

        @Override
        public String getSeparator() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Iterable<Path> getRootDirectories() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Iterable<FileStore> getFileStores() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Set<String> supportedFileAttributeViews() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Path getPath(String first, String... more) {
            throw new UnsupportedOperationException();
        }

        @Override
        public PathMatcher getPathMatcher(String pattern) {
            throw new UnsupportedOperationException();
        }

        @Override
        public UserPrincipalLookupService getUserPrincipalLookupService() {
            throw new UnsupportedOperationException();
        }

        @Override
        public WatchService newWatchService() {
            throw new UnsupportedOperationException();
        }
    }
}
