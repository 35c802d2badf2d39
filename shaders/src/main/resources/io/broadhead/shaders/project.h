// Computes columns.

// Defines a kernel with a thread for each row, around a generated
//
//     void store_columns(GLOBAL const Inputs& in, uint row, GLOBAL const NewColumn* out, Place place)
#define PROJECT_KERNEL(name, store_columns)                                     \
    KERNEL(name, Inputs inputs; Count rows; GLOBAL const NewColumn* outputs;) { \
        uint rows = count_of(in.rows);                                          \
        if (!lanes_are_past(GRID_INDEX, rows)) {                                \
            Place place = place_of(GRID_INDEX, rows);                           \
            store_columns(in.inputs, readable_row(place), in.outputs, place);   \
        }                                                                       \
    }
