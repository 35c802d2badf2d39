package io.broadhead.translator;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/// Translates one method's expressions. Every conversion that Java implies is written out.
final class Expressions {
    /// The JDK's methods that the shaders define, each as `java_` and its name.
    private static final Pattern LIBRARY = Pattern.compile("""
            Math_(abs_[IJFD] | (min|max|floorDiv|floorMod)_(II|JJ) | (multiplyHigh|unsignedMultiplyHigh)_JJ
                | (sqrt|floor|ceil|rint)_D | (copySign|min|max)_DD | fma_DDD)
            | (Integer|Long)_((bitCount|numberOfLeadingZeros|numberOfTrailingZeros)_. | (divide|remainder)Unsigned_..)
            | Long_reverseBytes_J
            | Double_((isNaN|isInfinite|isFinite|doubleToRawLongBits)_D | longBitsToDouble_J)
            | Float_(floatToRawIntBits_F | intBitsToFloat_I)
            """, Pattern.COMMENTS);

    /// The methods of `Bytes`, and their names in the shaders.
    private static final Map<String, String> INTRINSICS = Map.of(
            "Bytes_word_AI",
            "word_at",
            "Bytes_word_AII",
            "word_at",
            "Bytes_roughWord_AII",
            "word_at",
            "Bytes_setWord_AIJ",
            "set_word",
            "Bytes_copy_AIIAI",
            "copy_bytes");

    /// Text in the dialect, and its type in Java.
    record Typed(String text, Type type) {
        String as(Type target) {
            return type.convert(text, target);
        }
    }

    private final Attribution source;
    private final Set<String> bodies;
    private final Map<String, Tree> callees = new LinkedHashMap<>();
    private final Set<Element> tables = new LinkedHashSet<>();

    /// `bodies` names the functions that are being translated.
    Expressions(Attribution source, Set<String> bodies) {
        this.source = source;
        this.bodies = bodies;
    }

    /// The bodies called so far, each with its first call.
    Map<String, Tree> callees() {
        return callees;
    }

    /// The tables read so far.
    Set<Element> tables() {
        return tables;
    }

    String as(ExpressionTree tree, Type target) {
        return translate(tree).as(target);
    }

    Typed translate(ExpressionTree tree) {
        Type type = source.type(tree);
        String text = switch (tree) {
            case ParenthesizedTree inner -> as(inner.getExpression(), type);
            case LiteralTree literal -> constant(literal.getValue());
            case IdentifierTree _, MemberSelectTree _ -> variable(tree);
            case TypeCastTree cast -> as(cast.getExpression(), type);
            case ArrayAccessTree element
            when Tables.isTable(source.element(element.getExpression())) -> {
                Element table = source.element(element.getExpression());
                tables.add(table);
                yield Tables.reader(table) + "(" + as(element.getIndex(), Type.INT) + ")";
            }
            case ArrayAccessTree element ->
                "byte_at(" + as(element.getExpression(), Type.BYTES) + ", " + as(element.getIndex(), Type.INT) + ")";
            case ConditionalExpressionTree choice ->
                "(" + as(choice.getCondition(), Type.BOOLEAN) + " ? " + branch(choice.getTrueExpression(), type) + " : "
                        + branch(choice.getFalseExpression(), type) + ")";
            case UnaryTree unary -> unary(unary, as(unary.getExpression(), type));
            case BinaryTree binary ->
                binary(tree, tree.getKind(), translate(binary.getLeftOperand()), translate(binary.getRightOperand()))
                        .text();
            case MethodInvocationTree call -> call(call);
            default -> throw source.reject(tree);
        };
        return new Typed(text, type);
    }

    /// A copy, because Clang will not choose between a struct in an address space and a temporary one.
    private String branch(ExpressionTree tree, Type type) {
        return type.isFloating() ? type.spelling + "(" + as(tree, type) + ")" : as(tree, type);
    }

    private String variable(ExpressionTree tree) {
        VariableElement variable = (VariableElement) source.element(tree);
        if (!variable.getKind().isField()) {
            return Names.variable(variable.getSimpleName());
        }
        if (variable.getConstantValue() == null) {
            throw source.reject(tree, "the field " + variable.getSimpleName() + ", which is not a constant,");
        }
        return constant(variable.getConstantValue());
    }

    /// Negative numbers go by their bits, since C++ has no literal for the least of them.
    private static String constant(Object value) {
        return switch (value) {
            case Double number -> "f64_of_bits(0x" + Long.toHexString(Double.doubleToRawLongBits(number)) + "UL)";
            case Float number -> "f32_of_bits(0x" + Integer.toHexString(Float.floatToRawIntBits(number)) + "U)";
            case Long number -> number < 0 ? "(long)0x" + Long.toHexString(number) + "UL" : number + "L";
            case Number number when number.intValue() < 0 -> "(int)0x" + Integer.toHexString(number.intValue()) + "U";
            case Character letter -> Integer.toString(letter);
            default -> value.toString();
        };
    }

    private String unary(UnaryTree tree, String operand) {
        return switch (tree.getKind()) {
            case UNARY_PLUS -> operand;
            case UNARY_MINUS -> "java_negate(" + operand + ")";
            case BITWISE_COMPLEMENT -> "~" + operand;
            case LOGICAL_COMPLEMENT -> "!" + operand;
            default -> throw source.reject(tree, "an assignment inside an expression");
        };
    }

    Typed binary(Tree where, Tree.Kind operator, Typed left, Typed right) {
        if (left.type() == Type.BYTES) {
            throw source.reject(where, "a comparison of arrays");
        }
        Type type = left.type().promoted(right.type());
        if (operator == Tree.Kind.REMAINDER && type.isFloating()) {
            throw source.reject(where, "the remainder of floats");
        }
        return switch (operator) {
            case PLUS -> arithmetic("+", "java_add", left, right, type);
            case MINUS -> arithmetic("-", "java_subtract", left, right, type);
            case MULTIPLY -> arithmetic("*", "java_multiply", left, right, type);
            case DIVIDE -> arithmetic("/", "java_divide", left, right, type);
            case REMAINDER -> arithmetic("%", "java_remainder", left, right, type);
            case LEFT_SHIFT -> shift("java_shift_left", left, right);
            case RIGHT_SHIFT -> shift("java_shift_right", left, right);
            case UNSIGNED_RIGHT_SHIFT -> shift("java_shift_right_unsigned", left, right);
            case AND, CONDITIONAL_AND -> infix(type == Type.BOOLEAN ? "&&" : "&", left, right, type);
            case OR, CONDITIONAL_OR -> infix(type == Type.BOOLEAN ? "||" : "|", left, right, type);
            case XOR -> infix(type == Type.BOOLEAN ? "!=" : "^", left, right, type);
            case EQUAL_TO -> comparison("==", left, right, type);
            case NOT_EQUAL_TO -> comparison("!=", left, right, type);
            case LESS_THAN -> comparison("<", left, right, type);
            case LESS_THAN_EQUAL -> comparison("<=", left, right, type);
            case GREATER_THAN -> comparison(">", left, right, type);
            case GREATER_THAN_EQUAL -> comparison(">=", left, right, type);
            default -> throw source.reject(where);
        };
    }

    private static Typed arithmetic(String symbol, String wrapping, Typed left, Typed right, Type type) {
        return type.isFloating()
                ? infix(symbol, left, right, type)
                : new Typed(wrapping + "(" + left.as(type) + ", " + right.as(type) + ")", type);
    }

    private static Typed shift(String function, Typed value, Typed count) {
        Type type = value.type().promoted(Type.INT);
        return new Typed(function + "(" + value.as(type) + ", " + count.as(Type.INT) + ")", type);
    }

    /// Floats are compared as doubles, which is exact, because Metal compares subnormal floats as zeros.
    private static Typed comparison(String symbol, Typed left, Typed right, Type type) {
        Typed compared = infix(
                symbol,
                new Typed(left.as(type), type),
                new Typed(right.as(type), type),
                type == Type.FLOAT ? Type.DOUBLE : type);
        return new Typed(compared.text(), Type.BOOLEAN);
    }

    private static Typed infix(String symbol, Typed left, Typed right, Type type) {
        return new Typed("(" + left.as(type) + " " + symbol + " " + right.as(type) + ")", type);
    }

    String call(MethodInvocationTree call) {
        ExecutableElement method = (ExecutableElement) source.element(call);
        String name = Names.function(method);
        if (bodies.contains(name) && !method.isVarArgs()) {
            callees.putIfAbsent(name, call);
        } else if (INTRINSICS.get(name) instanceof String intrinsic) {
            name = intrinsic;
        } else if (method.getEnclosingElement().toString().startsWith("java.lang.")
                && LIBRARY.matcher(name).matches()) {
            name = "java_" + method.getSimpleName();
        } else {
            throw source.reject(
                    call, "a call of " + method.getEnclosingElement().getSimpleName() + "." + method);
        }
        StringJoiner arguments = new StringJoiner(", ", name + "(", ")");
        for (int i = 0; i < call.getArguments().size(); i++) {
            arguments.add(as(
                    call.getArguments().get(i),
                    source.type(method.getParameters().get(i).asType(), call)));
        }
        return arguments.toString();
    }
}
