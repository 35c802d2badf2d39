package io.broadhead.io.ipc;

import static java.util.Objects.requireNonNull;

import io.broadhead.engine.memory.MemoryBudget;
import io.broadhead.io.bytes.Unreadable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/// Follows the messages after a schema. It keeps the dictionaries, and gives each record batch those then in
/// force.
final class MessageDecoder {
    private final List<ArrowField> fields;
    private final MemoryBudget memory;
    private final Set<Long> neededIds;
    private final Map<Long, ArrowField> entryFields = new HashMap<>();
    private final Map<Long, Entries> dictionaries = new HashMap<>();

    /// @param needed the fields whose dictionaries are read
    MessageDecoder(List<ArrowField> fields, List<ArrowField> needed, MemoryBudget memory) {
        this.fields = fields;
        this.memory = memory;
        declareDictionaries(needed);
        this.neededIds = Set.copyOf(entryFields.keySet());
        declareDictionaries(fields);
    }

    private void declareDictionaries(List<ArrowField> declared) {
        for (ArrowField field : declared) {
            declareDictionaries(field.children());
            if (field.dictionary() instanceof ArrowField.Dictionary(long id, ArrowField entries)) {
                declareDictionaries(entries.children());
                ArrowField first = entryFields.computeIfAbsent(id, _ -> entries);
                Unreadable.check(first.type().equals(entries.type()), "a dictionary has two types");
                dictionaries.put(id, Entries.none(first.type()));
            }
        }
    }

    Optional<StoredBatch> accept(Message message, StoredBatch.Body body) {
        return switch (message.headerType()) {
            case MessageHeader.RecordBatch ->
                Optional.of(describe((RecordBatch) message.header(new RecordBatch()), fields, body));
            case MessageHeader.DictionaryBatch -> {
                define((DictionaryBatch) message.header(new DictionaryBatch()), body);
                yield Optional.empty();
            }
            default -> throw Unreadable.damaged("a message is neither a record batch nor a dictionary");
        };
    }

    private void define(DictionaryBatch batch, StoredBatch.Body body) {
        ArrowField field = entryFields.get(batch.id());
        if (field == null) {
            throw Unreadable.damaged("a dictionary belongs to no column");
        }
        if (!neededIds.contains(batch.id())) {
            return;
        }
        Entries earlier = batch.isDelta() ? requireNonNull(dictionaries.get(batch.id())) : Entries.none(field.type());
        StoredBatch.Array array =
                describe(batch.data(), List.of(field), body).arrays().getFirst();
        dictionaries.put(batch.id(), earlier.plus(array, memory));
    }

    private StoredBatch describe(RecordBatch batch, List<ArrowField> columns, StoredBatch.Body body) {
        return new BatchMetadata(batch, body, dictionaries).describe(columns);
    }
}
