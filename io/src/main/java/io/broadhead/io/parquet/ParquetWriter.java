package io.broadhead.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.broadhead.engine.column.Table;
import io.broadhead.expr.Schema;
import io.broadhead.io.bytes.ByteSink;
import io.broadhead.io.format.TableWriter;
import io.broadhead.io.ipc.EmbeddedSchema;
import io.broadhead.io.parquet.page.Thrift;
import io.broadhead.io.rows.Slices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/// Writes a table as Parquet, a row group at a time.
public final class ParquetWriter implements TableWriter {
    private static final int ROW_GROUP_ROWS = 1 << 17;

    private final Schema schema;
    private final OutputStream out;
    private final List<WrittenType> types = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;

    private ParquetWriter(Schema schema, OutputStream out) {
        this.schema = schema;
        this.out = out;
        schema.names().forEach(name -> types.add(WrittenType.of(name, schema.dtype(name))));
    }

    static ParquetWriter open(Schema schema, OutputStream out) throws IOException {
        ParquetWriter writer = new ParquetWriter(schema, out);
        writer.writeMagic();
        return writer;
    }

    @Override
    public void append(Table rows) throws IOException {
        for (Table part : Slices.of(rows, ROW_GROUP_ROWS)) {
            writeRowGroup(part);
        }
    }

    @Override
    public void finish() throws IOException {
        writeFooter();
        writeMagic();
    }

    private void writeMagic() throws IOException {
        out.write(ParquetSource.MAGIC.getBytes(US_ASCII));
        position += ParquetSource.MAGIC.length();
    }

    private void writeRowGroup(Table part) throws IOException {
        RowGroup group = new RowGroup(new ArrayList<>(), 0, part.rows()).setFile_offset(position);
        for (int i = 0; i < types.size(); i++) {
            ByteSink pages = new ByteSink();
            ColumnMetaData chunk =
                    ChunkEncoder.encode(types.get(i), part.columns().get(i), position, pages);
            pages.writeTo(out);
            position += pages.size();
            group.addToColumns(new ColumnChunk(0).setMeta_data(chunk));
            group.total_byte_size += chunk.total_uncompressed_size;
        }
        groups.add(group.setTotal_compressed_size(position - group.file_offset));
    }

    private void writeFooter() throws IOException {
        List<SchemaElement> elements = new ArrayList<>();
        elements.add(new SchemaElement("schema").setNum_children(types.size()));
        types.forEach(type -> elements.add(type.element()));
        FileMetaData metadata = new FileMetaData(1, elements, Footer.rows(groups), groups)
                .setCreated_by("Broadhead")
                .setColumn_orders(Collections.nCopies(types.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())))
                .setKey_value_metadata(
                        List.of(new KeyValue(EmbeddedSchema.KEY).setValue(EmbeddedSchema.encode(schema))));
        ByteSink footer = new ByteSink();
        Thrift.write(metadata, footer);
        footer.put(footer.size(), Integer.BYTES);
        footer.writeTo(out);
    }
}
