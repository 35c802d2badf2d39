// A thread for each word.
KERNEL(fill_words, GLOBAL uint* words; ulong count; ulong value;) {
    if (GRID_INDEX < in.count) {
        in.words[GRID_INDEX] = (uint)in.value;
    }
}
