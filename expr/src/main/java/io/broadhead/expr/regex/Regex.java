package io.broadhead.expr.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.Edits;
import io.broadhead.expr.body.Strings;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.expr.text.Recent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/// A compiled regular expression, which threads may share. Its automaton sees only strings that hold its [Outline].
public final class Regex {
    private static final Recent<Source, Regex> RECENT = new Recent<>(Regex::new);
    private static final byte[] LINE_FEED = Arrays.copyOf(new byte[] {'\n'}, Long.BYTES);

    private record Source(String pattern, boolean ignoreCase, boolean bytes) {}

    private final List<String> groups;
    private final Outline outline;
    private final OutlineSearch literals;
    private final boolean hasLiterals;
    private final Automaton automaton;
    private final boolean bytes;
    private final AtomicReference<Optional<byte[]>> table = new AtomicReference<>();

    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Searcher> searchers;

    private Regex(Source source) {
        RegexParser.Parsed parsed = RegexParser.parse(source.pattern(), source.ignoreCase(), source.bytes());
        automaton = new Automaton(parsed.root());
        bytes = source.bytes();
        groups = parsed.groups();
        outline = Outline.of(parsed.root(), source.bytes());
        literals = new OutlineSearch(outline);
        // One byte somewhere inside seldom rules out enough strings to repay the search for it.
        hasLiterals = outline.prefix().length + outline.suffix().length > 0
                || Stream.of(outline.inner()).anyMatch(literal -> literal.length > 1);
        RunSearcher.Run run = RunSearcher.Run.of(parsed.root(), source.bytes());
        int count = groups.size();
        searchers = ThreadLocal.withInitial(() ->
                run == null ? new AutomatonSearcher(automaton, count, source.bytes()) : new RunSearcher(run, count));
    }

    /// A pattern for strings that heeds case.
    ///
    /// @throws InvalidQueryException if it is not valid
    public static Regex of(String pattern) {
        return of(pattern, false, false);
    }

    /// A pattern for strings, or for `bytes`, where each of its characters stands for one byte.
    public static Regex of(String pattern, boolean ignoreCase, boolean bytes) {
        return RECENT.get(new Source(pattern, ignoreCase, bytes));
    }

    /// A pattern that matches just this text.
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder();
        text.chars()
                .forEach(
                        unit -> quoted.append(Edits.isSpecial(unit) ? "\\" : "").append((char) unit));
        return quoted.toString();
    }

    /// The regular expression of one of SQL's `LIKE` patterns, in which a backslash makes the next character plain.
    ///
    /// @throws InvalidQueryException if it ends in a lone backslash
    public static String fromLike(String like) {
        StringBuilder pattern = new StringBuilder("(?s)^");
        for (int i = 0; i < like.length(); i++) {
            char unit = like.charAt(i);
            if (unit == '\\' && ++i == like.length()) {
                throw new InvalidQueryException(
                        "the LIKE pattern " + Quoting.quote(like) + " ends in a backslash that escapes nothing");
            }
            pattern.append(unit == '%' ? ".*" : unit == '_' ? "." : quote(like.substring(i, i + 1)));
        }
        return pattern + "$";
    }

    /// The name of each capturing group from the first on, which is empty if it has none.
    public List<String> groups() {
        return groups;
    }

    public Outline outline() {
        return outline;
    }

    /// The whole automaton as [Matches] reads it, or nothing if that is too large. It is built when first asked for.
    public Optional<byte[]> table() {
        return table.updateAndGet(known -> Objects.requireNonNullElseGet(known, () -> MatchTable.of(automaton, bytes)));
    }

    public boolean occursIn(String text) {
        byte[] units = text.getBytes(UTF_8);
        return occursIn(units, 0, units.length);
    }

    public boolean occursIn(byte[] text, int offset, int length) {
        boolean proves = outline.proof() != Outline.Proof.NEVER;
        if ((hasLiterals || proves) && !literals.occursIn(text, offset, length)) {
            return false;
        }
        return (proves && !Strings.contains(text, offset, length, LINE_FEED, 0, 1))
                || searchers.get().occursIn(text, offset, length);
    }

    /// This thread's searcher, before the first match in a string.
    public Searcher search(byte[] text, int offset, int length) {
        Searcher searcher = searchers.get();
        if (hasLiterals && !literals.occursIn(text, offset, length)) {
            searcher.skip();
        } else {
            searcher.start(text, offset, length);
        }
        return searcher;
    }
}
