package io.broadhead.translator;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;

/// Translates one method's signature and statements.
final class Statements {
    private final Attribution source;
    private final Expressions expressions;
    private final StringBuilder out = new StringBuilder();
    private Type result = Type.BOOLEAN;

    Statements(Attribution source, Expressions expressions) {
        this.source = source;
        this.expressions = expressions;
    }

    String function(String name, MethodTree method) {
        result = source.type(((ExecutableElement) source.element(method)).getReturnType(), method);
        if (method.getBody() == null) {
            throw source.reject(method, "a native method");
        }
        out.append("#line ").append(source.position(method)).append('\n');
        String parameters =
                method.getParameters().stream().map(this::declaration).collect(Collectors.joining(", "));
        block("FUNCTION " + result.spelling + " " + name + "(" + parameters + ") ", method.getBody(), "");
        return out.toString();
    }

    private void block(String heading, StatementTree body, String indent) {
        out.append(indent).append(heading).append("{\n");
        for (StatementTree statement : body instanceof BlockTree block ? block.getStatements() : List.of(body)) {
            statement(statement, indent + "    ");
        }
        line("}", indent);
    }

    private void statement(StatementTree tree, String indent) {
        switch (tree) {
            case BlockTree block -> block("", block, indent);
            case VariableTree variable -> line(declaration(variable) + ";", indent);
            case ExpressionStatementTree statement -> line(assignment(statement) + ";", indent);
            case ReturnTree _ when result == Type.VOID -> line("return;", indent);
            case ReturnTree exit -> line("return " + expressions.as(exit.getExpression(), result) + ";", indent);
            case BreakTree exit when exit.getLabel() == null -> line("break;", indent);
            case ContinueTree exit when exit.getLabel() == null -> line("continue;", indent);
            case IfTree choice -> {
                block("if (" + condition(choice.getCondition()) + ") ", choice.getThenStatement(), indent);
                if (choice.getElseStatement() != null) {
                    block("else ", choice.getElseStatement(), indent);
                }
            }
            case WhileLoopTree loop ->
                block("while (" + condition(loop.getCondition()) + ") ", loop.getStatement(), indent);
            case DoWhileLoopTree loop -> {
                block("do ", loop.getStatement(), indent);
                line("while (" + condition(loop.getCondition()) + ");", indent);
            }
            case ForLoopTree loop -> {
                line("{", indent);
                loop.getInitializer().forEach(initializer -> statement(initializer, indent + "    "));
                String test = loop.getCondition() == null ? "" : condition(loop.getCondition());
                String update = loop.getUpdate().stream().map(this::assignment).collect(Collectors.joining(", "));
                block("for (; " + test + "; " + update + ") ", loop.getStatement(), indent + "    ");
                line("}", indent);
            }
            default -> throw source.reject(tree);
        }
    }

    private String condition(ExpressionTree tree) {
        return expressions.as(tree, Type.BOOLEAN);
    }

    private String declaration(VariableTree variable) {
        Type type = source.type(source.element(variable).asType(), variable);
        String declared = type.spelling + " " + Names.variable(variable.getName());
        return variable.getInitializer() == null
                ? declared
                : declared + " = " + expressions.as(variable.getInitializer(), type);
    }

    /// Only a whole statement assigns, so C++'s freedom to order operands cannot show.
    private String assignment(ExpressionStatementTree statement) {
        return switch (statement.getExpression()) {
            case AssignmentTree plain
            when plain.getVariable() instanceof ArrayAccessTree element ->
                write(element, expressions.as(plain.getExpression(), Type.BYTE));
            case MethodInvocationTree call
            when call.getArguments().stream().anyMatch(Statements::isOutput) -> expressions.call(call);
            case AssignmentTree plain ->
                target(plain.getVariable()) + " = " + expressions.as(plain.getExpression(), source.type(plain));
            case CompoundAssignmentTree compound ->
                update(
                        compound,
                        compound.getVariable(),
                        Tree.Kind.valueOf(compound.getKind().name().replace("_ASSIGNMENT", "")),
                        expressions.translate(compound.getExpression()));
            case UnaryTree step ->
                update(
                        step,
                        step.getExpression(),
                        step.getKind().name().endsWith("INCREMENT") ? Tree.Kind.PLUS : Tree.Kind.MINUS,
                        new Expressions.Typed("1", Type.INT));
            default -> throw source.reject(statement, "a statement that assigns nothing");
        };
    }

    private static boolean isOutput(ExpressionTree tree) {
        return tree instanceof IdentifierTree name && name.getName().contentEquals("out");
    }

    /// In `out[at++] = value`, Java increments before it evaluates the value.
    private String write(ArrayAccessTree element, String value) {
        if (!isOutput(element.getExpression())) {
            throw source.reject(element, "an assignment to an array other than out");
        }
        if (element.getIndex() instanceof UnaryTree step && step.getKind() == Tree.Kind.POSTFIX_INCREMENT) {
            String at = target(step.getExpression());
            return at + " = " + at + " + 1, set_byte(out_, " + at + " - 1, " + value + ")";
        }
        return "set_byte(out_, " + expressions.as(element.getIndex(), Type.INT) + ", " + value + ")";
    }

    private String update(Tree where, ExpressionTree variable, Tree.Kind operator, Expressions.Typed operand) {
        Expressions.Typed current = new Expressions.Typed(target(variable), source.type(variable));
        return current.text() + " = "
                + expressions.binary(where, operator, current, operand).as(current.type());
    }

    private String target(ExpressionTree variable) {
        if (!(variable instanceof IdentifierTree name)
                || source.element(name).getKind().isField()) {
            throw source.reject(variable, "an assignment to anything but a local variable");
        }
        return Names.variable(name.getName());
    }

    private void line(String text, String indent) {
        out.append(indent).append(text).append('\n');
    }
}
