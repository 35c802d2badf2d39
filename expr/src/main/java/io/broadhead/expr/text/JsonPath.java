package io.broadhead.expr.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.grammar.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path into JSON: `$`, then any of `.name`, `['name']`, `[index]`, `.*` and `[*]`, of which one may follow `..`.
public final class JsonPath {
    private static final int MOST_STEPS = 128;
    private static final Pattern STEP = Pattern.compile("""
            (?<descends> \\.\\.(?=\\[) | \\.(?=\\.) )?
            (?: \\.\\* | \\[\\s*\\*\\s*] | \\.(?<plain> [^.\\[\\]()'"*?,\\s]+ ) | \\[\\s*(?<index> -?\\d{1,9} )\\s*]
              | \\[\\s*(?<quoted> '[^'\\\\]*' | "[^"\\\\]*" )\\s*] )
            """, Pattern.COMMENTS);

    /// A member with a name, an element with an index, or with neither any of both; at any depth if it `descends`.
    @SuppressWarnings("ArrayRecordComponent")
    private record Step(
            boolean descends,
            byte @Nullable [] name,
            @Nullable Integer index) {}

    private final Step[] steps;

    private JsonPath(List<Step> steps) {
        this.steps = steps.toArray(Step[]::new);
    }

    /// Reads a path.
    ///
    /// @throws InvalidQueryException if it has anything else, such as a filter
    public static JsonPath parse(String path) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        int at = path.startsWith("$") ? 1 : -1;
        for (; at > 0 && step.region(at, path.length()).lookingAt(); at = step.end()) {
            String name = step.group("quoted") instanceof String quoted
                    ? quoted.substring(1, quoted.length() - 1)
                    : step.group("plain");
            steps.add(new Step(
                    step.group("descends") != null,
                    name == null ? null : name.getBytes(UTF_8),
                    step.group("index") instanceof String index ? Integer.valueOf(index) : null));
        }
        if (at != path.length()
                || steps.size() > MOST_STEPS
                || steps.stream().filter(Step::descends).count() > 1) {
            throw new InvalidQueryException(
                    Quoting.quote(path) + " is not a JSON path of $, .name, ['name'], [index], * and at most one ..");
        }
        return new JsonPath(steps);
    }

    /// The first value at this path from a [JsonText#root], or -1. Of members with one name the last counts.
    public int first(byte[] text, int root, int end) {
        return first(text, root, end, 0);
    }

    private int first(byte[] text, int value, int end, int depth) {
        if (depth == steps.length) {
            return value;
        }
        if (text[value] != '{' && text[value] != '[') {
            return -1;
        }
        Step step = steps[depth];
        int found;
        if (step.name() == null && step.index() == null) {
            found = inEach(text, value, end, depth + 1);
        } else {
            int child = child(text, value, end, step);
            found = child < 0 ? -1 : first(text, child, end, depth + 1);
        }
        return found < 0 && step.descends() ? inEach(text, value, end, depth) : found;
    }

    private int inEach(byte[] text, int container, int end, int depth) {
        for (int item = JsonText.first(text, container, end); item >= 0; ) {
            int value = text[container] == '{' ? JsonText.valueOf(text, item, end) : item;
            int found = first(text, value, end, depth);
            if (found >= 0) {
                return found;
            }
            item = JsonText.next(text, value, end);
        }
        return -1;
    }

    private static int child(byte[] text, int container, int end, Step step) {
        int item = JsonText.first(text, container, end);
        if (text[container] == '[' && step.index() instanceof Integer index) {
            int left = index < 0 ? index + JsonText.size(text, container, end) : index;
            for (; left > 0 && item >= 0; left--) {
                item = JsonText.next(text, item, end);
            }
            return left == 0 ? item : -1;
        }
        int found = -1;
        while (text[container] == '{' && step.name() instanceof byte[] name && item >= 0) {
            int value = JsonText.valueOf(text, item, end);
            found = JsonText.isNamed(text, item, end, name) ? value : found;
            item = JsonText.next(text, value, end);
        }
        return found;
    }
}
