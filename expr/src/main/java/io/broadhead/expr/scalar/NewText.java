package io.broadhead.expr.scalar;

import io.broadhead.expr.body.Integers;
import io.broadhead.expr.body.Texts;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// A string that [writers][Texts] make, one piece after another.
///
/// ```java
/// site.newText()
///         .append(20, Numerals.class, "integer", site.word(0))
///         .append(site.value(1))
///         .words();
/// ```
///
/// No writer runs on a row that the site has by then noted as null or as failing.
public final class NewText {
    /// More pieces are written in several steps, so that no generated method grows too large to compile.
    private static final int MOST_PIECES = 12;

    private final Site site;
    private final Graph graph;
    private final List<Method> writers = new ArrayList<>();
    private final List<Op> operands = new ArrayList<>();
    private Op room;

    NewText(Site site) {
        this.site = site;
        this.graph = site.graph();
        this.room = graph.constant(0L);
    }

    /// Appends a string as it is.
    public NewText append(Value text) {
        Op length = text.words().getLast();
        return length.kind() instanceof Op.Constant(Integer bytes, var _) && bytes <= Long.BYTES
                ? append(length, Texts.class, "letters", site.call(Texts.class, "word", text), length)
                : append(length, Texts.class, "copy", text);
    }

    /// Appends what a writer writes, given operands as [Site#call] takes them.
    ///
    /// @param bound an integer or an [Op], and never less than the number of bytes written
    public NewText append(Object bound, Class<?> owner, String name, Object... arguments) {
        if (writers.size() == MOST_PIECES) {
            Value soFar = Value.of(words(), Op.TRUE);
            writers.clear();
            operands.clear();
            room = graph.constant(0L);
            append(soFar);
        }
        List<Op> given = site.operands(arguments);
        List<Lane> lanes = Stream.concat(given.stream().map(Op::lane), Stream.of(Lane.BYTES, Lane.I32))
                .toList();
        Op bytes = site.operands(bound).getFirst();
        bytes = bytes.lane() == Lane.I32
                ? graph.call(Texts.class, "room", bytes, graph.constant(1), graph.constant(0))
                : bytes;
        room = writers.isEmpty() ? bytes : graph.call(Integers.class, "add", room, bytes);
        writers.add(Bodies.find(owner, name, lanes));
        operands.addAll(given);
        return this;
    }

    /// The string's array, offset and length.
    public List<Op> words() {
        return graph.write(List.copyOf(writers), graph.select(site.stands(), room, graph.constant(-1L)), operands);
    }
}
