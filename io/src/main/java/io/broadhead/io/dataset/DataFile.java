package io.broadhead.io.dataset;

import io.broadhead.engine.source.Source;
import io.broadhead.expr.Schema;
import io.broadhead.expr.grammar.Quoting;
import io.broadhead.io.format.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One file of a dataset, whose schema is read when it is first needed.
final class DataFile {
    private final Listing.Entry entry;
    private Format format;
    private @Nullable Source source;

    DataFile(Listing.Entry entry, Format format) {
        this.entry = entry;
        this.format = format;
    }

    Listing.Entry entry() {
        return entry;
    }

    /// What messages call it.
    String name() {
        return Quoting.quote(entry.path().toString());
    }

    synchronized Format format() {
        return format;
    }

    synchronized Source source() {
        source = source == null ? format.scan(entry.path()) : source;
        return source;
    }

    /// The file with some columns parsed as the dataset's types, where its format allows that. A cast would come too
    /// late to keep how a value was spelled.
    synchronized Source reading(Schema types) {
        Schema own = source().schema();
        List<String> differing = types.names().stream()
                .filter(name -> own.contains(name) && !own.dtype(name).equals(types.dtype(name)))
                .toList();
        if (!differing.isEmpty() && format.withTypes(types.select(differing)).orElse(null) instanceof Format typed) {
            source = typed.scan(entry.path());
            format = typed;
        }
        return source();
    }
}
