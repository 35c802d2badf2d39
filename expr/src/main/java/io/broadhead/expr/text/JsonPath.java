package io.broadhead.expr.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.broadhead.expr.InvalidQueryException;
import io.broadhead.expr.body.JsonMatches;
import io.broadhead.expr.grammar.Quoting;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A path into JSON: `$`, then any of `.name`, `['name']`, `[index]`, `.*` and `[*]`, of which one may follow `..`.
public final class JsonPath {
    private static final int MOST_STEPS = 128;
    private static final Pattern STEP = Pattern.compile("""
            (?<descends> \\.\\.(?=\\[) | \\.(?=\\.) )?
            (?: \\.\\* | \\[\\s*\\*\\s*] | \\.(?<plain> [^.\\[\\]()'"*?,\\s]+ ) | \\[\\s*(?<index> -?\\d{1,9} )\\s*]
              | \\[\\s*(?<quoted> '[^'\\\\]*' | "[^"\\\\]*" )\\s*] )
            """, Pattern.COMMENTS);

    private JsonPath() {}

    /// The table of [JsonMatches] for a path.
    ///
    /// @throws InvalidQueryException if it has anything else, such as a filter
    public static byte[] compile(String path) {
        List<MatchResult> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        int at = path.startsWith("$") ? 1 : -1;
        for (; at > 0 && step.region(at, path.length()).lookingAt(); at = step.end()) {
            steps.add(step.toMatchResult());
        }
        int[] descents = IntStream.range(0, steps.size())
                .filter(index -> steps.get(index).group("descends") != null)
                .toArray();
        if (at != path.length() || steps.size() > MOST_STEPS || descents.length > 1) {
            throw new InvalidQueryException(
                    Quoting.quote(path) + " is not a JSON path of $, .name, ['name'], [index], * and at most one ..");
        }
        int names = JsonMatches.ENTRY_BYTES * (steps.size() + 1);
        ByteBuffer table =
                ByteBuffer.allocate(names + path.getBytes(UTF_8).length).order(ByteOrder.LITTLE_ENDIAN);
        table.putLong(steps.size()).putLong(descents.length == 0 ? steps.size() : descents[0]);
        for (MatchResult found : steps) {
            if (name(found) instanceof String name) {
                byte[] bytes = name.getBytes(UTF_8);
                table.putLong(JsonMatches.NAME)
                        .putInt(bytes.length)
                        .putInt(names)
                        .put(names, bytes);
                names += bytes.length;
            } else if (found.group("index") instanceof String index) {
                table.putLong(JsonMatches.INDEX).putLong(Long.parseLong(index));
            } else {
                table.putLong(JsonMatches.ANY).putLong(0);
            }
        }
        return table.array();
    }

    private static @Nullable String name(MatchResult step) {
        return step.group("quoted") instanceof String quoted
                ? quoted.substring(1, quoted.length() - 1)
                : step.group("plain");
    }
}
