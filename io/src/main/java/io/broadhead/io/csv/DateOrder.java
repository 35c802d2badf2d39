package io.broadhead.io.csv;

/// Which comes first in a date such as `01/02/2024`.
enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    UNKNOWN;

    static DateOrder of(boolean dayFirst) {
        return dayFirst ? DAY_FIRST : MONTH_FIRST;
    }
}
