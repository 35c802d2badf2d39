package io.broadhead.translator;

import javax.lang.model.element.ExecutableElement;

/// Names in the dialect. None can clash with a keyword of either target.
final class Names {
    private Names() {}

    /// The class, the method and a letter for each parameter, such as `Floats_add_DD`.
    static String function(ExecutableElement method) {
        StringBuilder name =
                new StringBuilder(method.getEnclosingElement().getSimpleName() + "_" + method.getSimpleName() + "_");
        method.getParameters()
                .forEach(parameter -> name.append(
                        Type.of(parameter.asType()).map(type -> type.letter).orElse('L')));
        return name.toString();
    }

    static String variable(CharSequence name) {
        return name + "_";
    }
}
