package io.broadhead.expr.catalog;

import io.broadhead.expr.ByteString;
import io.broadhead.expr.DataType;
import io.broadhead.expr.Refined;
import io.broadhead.expr.scalar.Op;
import io.broadhead.expr.scalar.Site;
import io.broadhead.expr.typed.Operand;
import io.broadhead.expr.typed.Term;
import java.util.List;
import java.util.Optional;

/// Putting values into an extension type, and taking them out.
final class ExtensionFunctions {
    private ExtensionFunctions() {}

    static List<ScalarFunction> all() {
        return List.of(
                ScalarFunction.ofWords(
                        "extension_storage",
                        "The values in an extension's storage type, or in their own if that is no extension.",
                        ListRules.rule(
                                "any value",
                                type -> Optional.of(
                                        type instanceof Refined.Extension extension ? extension.base() : type)),
                        ExtensionFunctions::unchanged),
                ScalarFunction.ofWords(
                                "extension_wrap",
                                "The values as the storage of an extension type with a name and metadata.",
                                new TypeRule(
                                        "any value, a literal string, and a literal string or binary",
                                        3,
                                        3,
                                        ExtensionFunctions::wrap),
                                ExtensionFunctions::unchanged)
                        .written(ScalarFunction.Syntax.SET));
    }

    private static List<Op> unchanged(Site site) {
        return site.value(0).words();
    }

    private static Optional<TypeRule.Typing> wrap(List<Operand> operands) {
        Term storage = operands.getFirst().term();
        if (!(ListRules.literal(operands.get(1).term()) instanceof String name)) {
            return Optional.empty();
        }
        Optional<DataType> type = switch (ListRules.literal(operands.getLast().term())) {
            case String text -> Optional.of(DataType.extension(name, text, storage.type()));
            case ByteString bytes -> Optional.of(new Refined.Extension(name, bytes, storage.type()));
            case null, default -> Optional.empty();
        };
        return type.map(extension -> new TypeRule.Typing(List.of(storage), extension));
    }
}
