// A probing row's candidates, as places in a list of held rows. Ranges.java holds them.
struct Range {
    uint from;
    uint to;
};
