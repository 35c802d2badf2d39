package io.broadhead.engine.kernel;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.util.Objects.requireNonNull;

import io.broadhead.expr.scalar.Lane;
import io.broadhead.expr.scalar.Op;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Writes the class file of a [Loop]. Every argument and every instruction's value has a local of its own.
final class LoopWriter {
    private static final int ARGUMENTS = 1;
    private static final int ROW = 2;
    private static final int END = 3;

    private final List<Instruction> body;
    private final CodeBuilder code;
    private final Label done;
    private final Lane[] lanes;
    private final int[] locals;
    private final Map<Integer, Integer> arguments = new HashMap<>();

    private LoopWriter(List<Instruction> body, CodeBuilder code) {
        this.body = body;
        this.code = code;
        this.done = code.newLabel();
        this.lanes = new Lane[body.size()];
        this.locals = new int[body.size()];
    }

    static byte[] write(List<Instruction> body, boolean resumes) {
        MethodTypeDesc noArguments = MethodTypeDesc.of(CD_void);
        return ClassFile.of()
                .build(
                        ClassDesc.of(Loop.class.getPackageName(), "FusedLoop"),
                        type -> type.withInterfaceSymbols(describe(Loop.class))
                                .withMethodBody(
                                        "<init>",
                                        noArguments,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(CD_Object, "<init>", noArguments)
                                                .return_())
                                .withMethodBody(
                                        "run",
                                        MethodTypeDesc.of(CD_int, CD_Object.arrayType(), CD_int, CD_int),
                                        ClassFile.ACC_PUBLIC,
                                        code -> new LoopWriter(body, code).loop(resumes)));
    }

    private void loop(boolean resumes) {
        if (!resumes) {
            code.iconst_0().istore(ROW);
        }
        body.forEach(this::unpackArgument);
        Label next = code.newBoundLabel();
        code.iload(ROW).iload(END).if_icmpge(done);
        for (int i = 0; i < body.size(); i++) {
            if (emit(body.get(i)) instanceof Lane lane) {
                lanes[i] = lane;
                locals[i] = pop(kind(lane));
            }
        }
        code.iinc(ROW, 1).goto_(next).labelBinding(done).iload(ROW).ireturn();
    }

    private void unpackArgument(Instruction instruction) {
        switch (instruction) {
            case Instruction.Parameter(Lane lane, int slot) -> unpack(slot, lane.javaType());
            case Instruction.Load(var _, Cell cell, int slot) -> unpack(slot, cell.arrayType());
            case Instruction.Store(Cell cell, int slot, var _) -> unpack(slot, cell.arrayType());
            case Instruction.StoreText text -> unpack(text.slot(), TextBuffer.class);
            case Instruction.Write write -> unpack(write.slot(), TextBuffer.class);
            case Instruction.Written(int slot) -> unpack(slot, TextBuffer.class);
            case Instruction.Update update -> unpack(update.slot(), long[].class);
            case Instruction.Literal _, Instruction.Call _, Instruction.Logic _, Instruction.Exit _ -> {}
        }
    }

    private void unpack(int slot, Class<?> type) {
        if (arguments.containsKey(slot)) {
            return;
        }
        ClassDesc boxed = describe(MethodType.methodType(type).wrap().returnType());
        code.aload(ARGUMENTS).loadConstant(slot).aaload().checkcast(boxed);
        if (type.isPrimitive()) {
            code.invokevirtual(boxed, type.getName() + "Value", MethodTypeDesc.of(describe(type)));
        }
        arguments.put(slot, pop(TypeKind.from(type)));
    }

    /// Writes one instruction, and gives the lane of the value that it leaves on the stack, if any.
    private @Nullable Lane emit(Instruction instruction) {
        switch (instruction) {
            case Instruction.Literal(Lane lane, long bits) -> {
                code.loadConstant(lane == Lane.BOOL ? Integer.valueOf((int) bits) : (ConstantDesc) lane.fromBits(bits));
                return lane;
            }
            case Instruction.Parameter(Lane lane, int slot) -> {
                code.loadLocal(kind(lane), argument(slot));
                return lane;
            }
            case Instruction.Load(Lane lane, Cell cell, int slot) -> {
                code.aload(argument(slot)).iload(ROW);
                if (cell.arrayType() == MemorySegment.class) {
                    code.invokestatic(
                            describe(InPlace.class),
                            cell == Cell.HEAD ? "getHead" : cell == Cell.TAIL ? "getTail" : "getLong",
                            MethodTypeDesc.of(CD_long, describe(MemorySegment.class), CD_int));
                } else {
                    code.arrayLoad(TypeKind.from(cell.arrayType().componentType()));
                }
                decode(cell, lane);
                return lane;
            }
            case Instruction.Call(Method method, List<Integer> operands) -> {
                operands.forEach(this::push);
                invoke(method);
                return Lane.of(method.getReturnType());
            }
            case Instruction.Logic(Op.Logic operator, List<Integer> operands) -> {
                logic(operator, operands);
                return lanes[operands.getLast()];
            }
            case Instruction.Store(Cell cell, int slot, int operand) -> {
                code.aload(argument(slot)).iload(ROW);
                push(operand);
                encode(lanes[operand], cell);
                if (cell == Cell.IN_PLACE) {
                    code.invokestatic(
                            describe(InPlace.class),
                            "setLong",
                            MethodTypeDesc.of(CD_void, describe(MemorySegment.class), CD_int, CD_long));
                } else {
                    code.arrayStore(TypeKind.from(cell.arrayType().componentType()));
                }
            }
            case Instruction.StoreText(int slot, List<Integer> operands) -> {
                code.aload(argument(slot)).iload(ROW);
                operands.forEach(this::push);
                callBuffer("store", CD_void, CD_int, CD_byte.arrayType(), CD_int, CD_int);
            }
            case Instruction.Write write -> {
                write(write);
                return Lane.I64;
            }
            case Instruction.Written(int slot) -> {
                code.aload(argument(slot));
                callBuffer("bytes", CD_byte.arrayType());
                return Lane.BYTES;
            }
            case Instruction.Update(Method step, int slot, int group, int stride, int offset, int operand) -> {
                code.aload(argument(slot))
                        .iload(locals[group])
                        .loadConstant(stride)
                        .imul()
                        .loadConstant(offset)
                        .iadd();
                push(operand);
                invoke(step);
            }
            case Instruction.Exit(int operand) -> code.iload(locals[operand]).ifne(done);
        }
        return null;
    }

    private void write(Instruction.Write write) {
        Iterator<Integer> operands = write.operands().iterator();
        int buffer = argument(write.slot());
        int room = locals[operands.next()];
        Label skipped = code.newLabel();
        Label written = code.newLabel();
        code.lload(room).lconst_0().lcmp().iflt(skipped).aload(buffer).lload(room);
        callBuffer("begin", CD_int, CD_long);
        int at = pop(TypeKind.INT);
        for (Method writer : write.writers()) {
            for (int i = 2; i < writer.getParameterCount(); i++) {
                push(operands.next());
            }
            code.aload(buffer);
            callBuffer("bytes", CD_byte.arrayType());
            code.iload(at);
            invoke(writer);
            code.istore(at);
        }
        code.aload(buffer).iload(at);
        callBuffer("commit", CD_long, CD_int);
        code.goto_(written).labelBinding(skipped).lconst_0().labelBinding(written);
    }

    private void callBuffer(String method, ClassDesc result, ClassDesc... parameters) {
        code.invokevirtual(describe(TextBuffer.class), method, MethodTypeDesc.of(result, parameters));
    }

    /// Chooses between two numbers with a mask. The JIT would keep a branch that mostly goes one way, as it does where
    /// one row in ten is null, and pay for each wrong guess.
    private void blend(int condition, int ifTrue, int ifFalse) {
        Lane lane = lanes[ifTrue];
        Cell cell = Cell.holding(lane);
        for (int operand : List.of(ifFalse, ifFalse, ifTrue)) {
            push(operand);
            encode(lane, cell);
        }
        if (cell == Cell.LONG) {
            code.lxor().iload(locals[condition]).ineg().i2l().land().lxor();
        } else {
            code.ixor().iload(locals[condition]).ineg().iand().ixor();
        }
        decode(cell, lane);
    }

    private void logic(Op.Logic operator, List<Integer> operands) {
        if (operator == Op.Logic.SELECT && lanes[operands.getLast()].javaType().isPrimitive()) {
            blend(operands.getFirst(), operands.get(1), operands.getLast());
            return;
        }
        push(operands.getFirst());
        switch (operator) {
            case AND -> code.iload(locals[operands.getLast()]).iand();
            case OR -> code.iload(locals[operands.getLast()]).ior();
            case NOT -> code.iconst_1().ixor();
            case SELECT -> {
                Label otherwise = code.newLabel();
                Label chosen = code.newLabel();
                code.ifeq(otherwise);
                push(operands.get(1));
                code.goto_(chosen).labelBinding(otherwise);
                push(operands.get(2));
                code.labelBinding(chosen);
            }
        }
    }

    private void decode(Cell cell, Lane lane) {
        if (lane == Lane.F32) {
            code.invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
        } else if (lane == Lane.F64) {
            code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
        } else {
            switch (cell) {
                case INT -> code.conversion(TypeKind.INT, kind(lane));
                case UNSIGNED_INT -> code.i2l().loadConstant(0xFFFF_FFFFL).land();
                case OFFSET -> code.loadConstant(32).lushr().l2i();
                case LENGTH -> code.l2i();
                case MARK, LONG, IN_PLACE, HEAD, TAIL, ARRAY -> {}
            }
        }
    }

    private void encode(Lane lane, Cell cell) {
        if (lane == Lane.F32) {
            code.invokestatic(CD_Float, "floatToRawIntBits", MethodTypeDesc.of(CD_int, CD_float));
        } else if (lane == Lane.F64) {
            code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
        } else if (lane == Lane.I64 && cell != Cell.LONG && cell != Cell.IN_PLACE) {
            code.l2i();
        }
    }

    private void invoke(Method method) {
        MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        code.invokestatic(
                describe(method.getDeclaringClass()),
                method.getName(),
                type.describeConstable().orElseThrow());
    }

    private int argument(int slot) {
        return requireNonNull(arguments.get(slot));
    }

    private void push(int operand) {
        code.loadLocal(kind(lanes[operand]), locals[operand]);
    }

    /// Moves the top of the stack into a new local.
    private int pop(TypeKind kind) {
        int local = code.allocateLocal(kind);
        code.storeLocal(kind, local);
        return local;
    }

    private static TypeKind kind(Lane lane) {
        return TypeKind.from(lane.javaType()).asLoadable();
    }

    private static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }
}
