package io.broadhead.expr;

/// How `dt().week` numbers the weeks. The defaults are ISO 8601's.
///
/// @param startsMonday whether weeks start on Monday rather than Sunday
/// @param countFromZero whether days are numbered within their own year, so that those before its first week are in
///     week 0
/// @param firstWeekFullyInYear whether week 1 is the first that lies wholly in January, rather than mostly
public record WeekOptions(boolean startsMonday, boolean countFromZero, boolean firstWeekFullyInYear) {
    public static WeekOptions defaults() {
        return new WeekOptions(true, false, false);
    }

    public WeekOptions withStartsMonday(boolean monday) {
        return new WeekOptions(monday, countFromZero, firstWeekFullyInYear);
    }

    public WeekOptions withCountFromZero(boolean fromZero) {
        return new WeekOptions(startsMonday, fromZero, firstWeekFullyInYear);
    }

    public WeekOptions withFirstWeekFullyInYear(boolean fully) {
        return new WeekOptions(startsMonday, countFromZero, fully);
    }
}
