// The window of each result of a rolling function, and where the results go.
#include "terms.h"
#include "window/marked.h"

// Frames.java passes it.
struct Frames {
    Runs partitions;
    long before;
    long after;
    GLOBAL const Span* listed;  // If not null, the windows. Otherwise they lie at those distances from each position.
    Count count;
};

// Sampled.java passes it.
struct Sampled {
    Frames frames;
    Marked present;  // The positions that hold a value.
    ulong fewest;
    ulong keeps_nulls;
};

struct Window {
    Span span;
    uint samples;
    bool has_result;
};

FUNCTION uint clamped(long position, Span span) {
    return (uint)java_max(java_min(position, (long)span.high), (long)span.low);
}

FUNCTION Span frame_of(GLOBAL const Frames& frames, uint index) {
    if (frames.listed != nullptr) {
        return frames.listed[index];
    }
    Span partition = run_around(frames.partitions, index);
    Span span = {clamped(index - frames.before, partition), clamped(index + frames.after + 1, partition)};
    return span;
}

// A thread past the last result gets an empty window.
FUNCTION Window window_of(GLOBAL const Sampled& windows, Place place) {
    Window window = {{0, 0}, 0, false};
    if (place.live) {
        window.span = frame_of(windows.frames, place.row);
        window.samples = marks_in(windows.present, window.span);
        window.has_result =
            window.samples >= windows.fewest && (windows.keeps_nulls == 0 || is_marked(windows.present, place.row));
    }
    return window;
}
