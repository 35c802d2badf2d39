// Numbers the positions of each partition, with a rule for those that tie.
#include "new_column.h"
#include "window/marked.h"
#include "window/numbers.h"

// In the order of WindowOp.Rank.
enum RankRule {
    RANK_ORDINAL,
    RANK_MIN,
    RANK_MAX,
    RANK_DENSE,
    RANK_AVERAGE,
    RANK_PERCENT,
    RANK_CUME_DIST,
    RANK_QUANTILE,
    RANK_NORMAL
};

FUNCTION Cell rank_at(RankRule rule, GLOBAL const Runs& partitions, GLOBAL const Runs& ties, uint position) {
    Span partition = run_around(partitions, position);
    if (rule == RANK_ORDINAL) {
        return cell_of(true, position - partition.low + 1L);
    }
    if (rule == RANK_DENSE) {
        return cell_of(true, run_number(ties, position) - run_number(ties, partition.low) + 1L);
    }
    Span tied = run_around(ties, position);
    uint before = tied.low - partition.low;
    uint through = tied.high - partition.low;
    uint rows = partition.high - partition.low;
    switch (rule) {
        case RANK_MIN:
            return cell_of(true, before + 1L);
        case RANK_MAX:
            return cell_of(true, (long)through);
        case RANK_AVERAGE:
            return cell_of(true, real_of(before + through + 1) * two_to(-1));
        case RANK_PERCENT:
            return cell_of(true, real_of(before) / real_of(rows == 1 ? 1 : rows - 1));
        case RANK_CUME_DIST:
            return cell_of(true, real_of(through) / real_of(rows));
        default:
            f64 share = real_of(before + through) / real_of(2 * rows);
            return rule == RANK_QUANTILE ? cell_of(true, share) : cell_of(true, Normal_quantile_D(share));
    }
}

// A thread for each position. `ranks` has no validity.
KERNEL(rank_rows, ulong rule; Runs partitions; Runs ties; NewColumn ranks;) {
    Place place = place_of(GRID_INDEX, count_of(in.partitions.rows));
    if (place.live) {
        store(in.ranks, place, rank_at((RankRule)in.rule, in.partitions, in.ties, place.row));
    }
}
