package io.broadhead.expr.scalar;

import io.broadhead.expr.body.Texts;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes [Op]s. It shares equal operations, and evaluates those whose operands are all known.
///
/// A narrow graph computes every exact number in 64 bits and reads times only with all their digits, and collects in
/// [#needsWide] the conditions under which that is not enough. A wide graph is always right, and slower.
public final class Graph {
    /// Knows a cheaper way to some calls.
    public interface Shortcut {
        /// An operation with the call's value, or null to leave the call as it is.
        @Nullable
        Op call(Method body, List<Op> operands);
    }

    private record Key(Op.Kind kind, List<Op> operands) {}

    private final Map<Key, Op> made = new HashMap<>();
    private final Map<Op, Shortcut> shortcuts = new HashMap<>();
    private final boolean wide;
    private final boolean forGpu;
    private Op needsWide = Op.FALSE;

    private Graph(boolean wide, boolean forGpu) {
        this.wide = wide;
        this.forGpu = forGpu;
    }

    public static Graph narrow() {
        return new Graph(false, false);
    }

    public static Graph wide() {
        return new Graph(true, false);
    }

    /// A wide graph in which functions avoid [#prepared] objects where they can, since no GPU can be sent one.
    public static Graph forGpu() {
        return new Graph(true, true);
    }

    public boolean isForGpu() {
        return forGpu;
    }

    public boolean isWide() {
        return wide;
    }

    /// True for the rows that must be computed again by a wide graph.
    public Op needsWide() {
        return needsWide;
    }

    public void widenIf(Op condition) {
        needsWide = or(needsWide, condition);
    }

    /// A boxed primitive or a `byte[]` that is part of the code.
    public Op constant(Object value) {
        return known(value, value instanceof byte[]);
    }

    /// A boxed primitive or a `byte[]` that came from the query.
    public Op parameter(Object value) {
        return known(value, true);
    }

    /// An operand for a body that takes `Object`.
    public Op prepared(Object value) {
        return make(new Op.Constant(value, true), Lane.OBJECT);
    }

    private Op known(Object value, boolean parameter) {
        if (value instanceof Boolean flag) {
            return flag ? Op.TRUE : Op.FALSE;
        }
        Lane lane = Lane.of(MethodType.methodType(value.getClass()).unwrap().returnType());
        if (value instanceof Number number && Double.isNaN(number.doubleValue())) {
            // Boxed NaNs are equal whatever their signs, so they must not be shared.
            return new Op(new Op.Constant(value, parameter), lane, List.of());
        }
        return make(new Op.Constant(value, parameter), lane);
    }

    /// What stands in a null's word.
    public Op zero(Lane lane) {
        return constant(lane == Lane.BYTES ? new byte[0] : lane.fromBits(0));
    }

    public Op input(int column, int word, Lane lane) {
        return make(new Op.Input(column, word), lane);
    }

    /// Calls the overload of a body that takes the operands' lanes.
    public Op call(Class<?> owner, String name, Op... operands) {
        List<Lane> lanes = new ArrayList<>(operands.length);
        Object[] values = new Object[operands.length];
        boolean allKnown = true;
        boolean parameter = false;
        for (int i = 0; i < operands.length; i++) {
            lanes.add(operands[i].lane());
            if (operands[i].kind() instanceof Op.Constant constant) {
                values[i] = constant.value();
                parameter |= constant.parameter();
            } else {
                allKnown = false;
            }
        }
        Method body = Bodies.find(owner, name, lanes);
        if (!allKnown) {
            return shortcuts.get(operands[0]) instanceof Shortcut shortcut
                            && shortcut.call(body, List.of(operands)) instanceof Op cheaper
                    ? cheaper
                    : make(new Op.Call(body), Lane.of(body.getReturnType()), operands);
        }
        return parameter ? parameter(Bodies.run(body, values)) : constant(Bodies.run(body, values));
    }

    /// The array, offset and length of the string that an [Op.Write] makes.
    List<Op> write(List<Method> writers, Op room, List<Op> operands) {
        Op[] all = Stream.concat(Stream.of(room), operands.stream()).toArray(Op[]::new);
        List<Object> values = new ArrayList<>();
        for (Op operand : all) {
            if (operand.kind() instanceof Op.Constant constant) {
                values.add(constant.value());
            }
        }
        if (values.size() == all.length && (Long) values.getFirst() <= Texts.LONGEST) {
            byte[] text = Bodies.write(writers, (Long) values.getFirst(), values.subList(1, values.size()));
            return Value.of(this, text).words();
        }
        Op span = make(new Op.Write(writers), Lane.I64, all);
        return List.of(
                make(new Op.Written(), Lane.BYTES, span),
                call(Texts.class, "offset", span),
                call(Texts.class, "length", span));
    }

    public Op and(Op a, Op b) {
        if (a.isFalse() || b.isTrue() || a.equals(b)) {
            return a;
        }
        return a.isTrue() || b.isFalse() ? b : make(Op.Logic.AND, Lane.BOOL, a, b);
    }

    public Op or(Op a, Op b) {
        if (a.isTrue() || b.isFalse() || a.equals(b)) {
            return a;
        }
        return a.isFalse() || b.isTrue() ? b : make(Op.Logic.OR, Lane.BOOL, a, b);
    }

    public Op not(Op a) {
        if (a.kind() instanceof Op.Constant) {
            return constant(a.isFalse());
        }
        return a.kind() == Op.Logic.NOT ? a.operands().getFirst() : make(Op.Logic.NOT, Lane.BOOL, a);
    }

    public Op select(Op condition, Op ifTrue, Op ifFalse) {
        if (condition.isTrue() || ifTrue.equals(ifFalse)) {
            return ifTrue;
        }
        if (ifTrue.lane() == Lane.BOOL) {
            return or(and(condition, ifTrue), and(not(condition), ifFalse));
        }
        return condition.isFalse() ? ifFalse : make(Op.Logic.SELECT, ifTrue.lane(), condition, ifTrue, ifFalse);
    }

    /// Says that an input's word is zero wherever `valid` is false, so that choosing zero there changes nothing.
    public void assumeZeroUnless(Op valid, Op word) {
        made.put(new Key(Op.Logic.SELECT, List.of(valid, word, zero(word.lane()))), word);
    }

    /// Has a shortcut asked about each call whose first operand is this one.
    public void offer(Op first, Shortcut shortcut) {
        shortcuts.put(first, shortcut);
    }

    private Op make(Op.Kind kind, Lane lane, Op... operands) {
        return made.computeIfAbsent(new Key(kind, List.of(operands)), key -> new Op(kind, lane, key.operands()));
    }
}
