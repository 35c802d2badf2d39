// Reads the offsets that prefix_sums.h has made of some lengths.

// The item whose length covers an index: the last whose offset is not past it. Neighbouring indices take the same way
// until its last steps.
FUNCTION uint item_at(GLOBAL const uint* offsets, uint count, uint index) {
    uint item = 0;
    for (uint end = count; end - item > 1;) {
        uint middle = (item + end) / 2;
        if (offsets[middle] <= index) {
            item = middle;
        } else {
            end = middle;
        }
    }
    return item;
}
