package io.broadhead.engine.window;

/// Does one job for one piece, a batch at a time and in order.
interface Kernel {
    void fill(Cells cells);

    default Kernel andThen(Kernel next) {
        return cells -> {
            fill(cells);
            next.fill(cells);
        };
    }

    /// A result that does not fit its type.
    final class Overflow extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int index;

        Overflow(int index, String detail) {
            super(detail);
            this.index = index;
        }

        int index() {
            return index;
        }
    }
}
