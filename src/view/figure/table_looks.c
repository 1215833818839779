/* Looks for a table's curves: by their methods where that tells them apart, and else in turn. */
#include "view/figure/table_looks.h"

#include "base/memory.h"

enum { MOST_VARIANTS = 4 }; /* of one method, which dashes can tell apart */

static bool hue_is_taken(const struct figure *figure, enum hue hue)
{
    for (size_t i = 0; i < figure->series_count; i++) {
        if (figure->series[i].look.hue == hue) {
            return true;
        }
    }
    return false;
}

/* Gives the one curve of a run, such as its ROC curve, the look of the run's method. Returns false
 * if the table is not such a curve, or if that colour is taken. */
static bool look_by_hint(struct series_look *look, const struct table_curves *curves,
                         const struct figure *figure)
{
    const char *method = curves->table->hints.method;
    return method && curves->groups * curves->mapping->y.count == 1 &&
           look_of_method(method, look) && !hue_is_taken(figure, look->hue);
}

/* Gives each curve the colour of its method, and tells the curves of one method apart by dashes.
 * Returns false if that would not tell all curves apart, or if several curves are all one
 * method's. */
static bool look_by_method(struct series_look *looks, const struct table_curves *curves)
{
    const struct column *method = results_method(curves->table);
    if (!method || method->type != COLUMN_TEXT || !column_set_holds(&curves->mapping->by, method)) {
        return false;
    }
    const size_t columns = curves->mapping->y.count;
    uint32_t codes[MOST_CURVES]; /* the method of each group */
    size_t most = 0;             /* the most curves that one method has */
    for (size_t row = 0, group = 0; group < curves->groups; row++) {
        if (curves->group_of[row] != group) {
            continue;
        }
        size_t variant = 0;
        codes[group] = method->codes[row];
        for (size_t other = 0; other < group; other++) {
            variant += columns * (codes[other] == codes[group]);
        }
        for (size_t i = 0; i < columns; i++) {
            struct series_look *look = &looks[group * columns + i];
            if (codes[group] == WORD_MISSING || !look_of_method(column_text(method, row), look)) {
                return false;
            }
            look->dash = variant + i + curves->overlaid;
            look->shape += 5 * (variant + i + curves->overlaid); /* the next is an open marker */
        }
        most = size_max(most, variant + columns);
        group++;
    }
    return most == 1 || (most <= MOST_VARIANTS && column_varies(curves->table, method));
}

/* Gives the curves the free colours in turn. With several groups and several columns, the colour
 * tells the group and the dashes tell the column. */
static void look_in_turn(struct series_look *looks, const struct table_curves *curves,
                         const struct figure *figure)
{
    const size_t columns = curves->mapping->y.count;
    const bool two_ways = curves->groups > 1 && columns > 1;
    for (size_t i = 0, next = 0, index = 0; i < curves->groups * columns; i++) {
        if (!two_ways || i % columns == 0) {
            while (next < HUES_FOR_CURVES && hue_is_taken(figure, hue_for_curve(next))) {
                next++;
            }
            index = next++;
        }
        looks[i] = (struct series_look){
            .hue = hue_for_curve(index),
            .shape = figure->series_count + i,
            .dash = (two_ways ? i % columns : index / HUES_FOR_CURVES) + curves->overlaid,
        };
    }
}

void table_looks_choose(struct series_look looks[MOST_CURVES], const struct table_curves *curves,
                        const struct figure *figure)
{
    if (!look_by_hint(looks, curves, figure) && !look_by_method(looks, curves)) {
        look_in_turn(looks, curves, figure);
    }
}
