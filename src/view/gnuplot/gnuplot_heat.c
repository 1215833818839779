/* Drawing a heat map with gnuplot. Gnuplot is given each cell's depth of colour, from 0 to 1, and
 * the colour bar's ticks are labelled with the values that they stand for. */
#include "view/gnuplot/gnuplot_heat.h"

#include "view/gnuplot/gnuplot_curves.h"

#include <math.h>
#include <string.h>

/* The palette grows darker all the way, so it survives printing in grey. Its darkest colour is
 * still light enough for black digits and for contours. */
void script_add_colours(struct text *script, const struct heat *heat)
{
    text_add(script, "set palette defined (0 '#FFF7C0', 1 '#B4E2B0', 2 '#5CBFC4', 3 '#3C82C8')\n"
                     "set cbrange [0:1]\n"
                     "set cblabel ");
    script_add_quoted(script, heat->z.label, LONGEST_LABEL, false);
    text_add(script, "\nset cbtics (");
    struct tick ticks[AXIS_MAX_TICKS];
    const size_t count = axis_ticks(&heat->z, 7, ticks);
    for (size_t i = 0; i < count; i++) {
        text_add(script, i > 0 ? ", " : "");
        script_add_quoted(script, tick_label(&ticks[i]), LONGEST_LABEL, true);
        text_printf(script, " %.6f", heat_depth(heat, ticks[i].value));
    }
    text_add(script, ")\n");
}

void script_add_cells(struct text *script, const struct heat *heat, size_t number, double columns,
                      double lines)
{
    const size_t count = heat->columns * heat->rows;
    bool fits = (double)heat->rows <= lines;
    for (size_t i = 0; fits && i < count; i++) {
        const size_t length = strlen(heat_numeral(heat->cells[i], HEAT_DIGITS).text);
        fits = (double)((length + 1) * heat->columns) * 0.8 <= columns;
    }
    text_printf(script, "$cells%zu << EOD\n", number);
    for (size_t i = 0; i < count; i++) {
        const double depth = heat_depth(heat, heat->cells[i]);
        text_printf(script, "%zu %zu %s %.4f \"%s\"\n", i % heat->columns, i / heat->columns,
                    isnan(depth) ? "0" : "0.5", isnan(depth) ? 0 : depth,
                    fits ? heat_numeral(heat->cells[i], HEAT_DIGITS).text : "");
    }
    text_add(script, "EOD\n");
}

/* The columns of the block are x, y, half a cell's width or 0 for a blank cell, the depth and the
 * text. A cell has a border of its own colour, so that no seam shows between two cells. */
void script_plot_cells(struct text *script, size_t number)
{
    text_printf(script,
                "$cells%zu using 1:($3 > 0 ? $2 : NaN):3:3:4 with boxxyerror linecolor palette "
                "linewidth 0.3 fillstyle solid 1 border notitle, \\\n    "
                "$cells%zu using 1:2:5 with labels font ',9' notitle",
                number, number);
}
