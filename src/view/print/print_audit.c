/* Printing an audit, with a small table of how often each neighbour gave each output.
 *
 * That table gives every share as a number, with a bar beside it. Rare outputs can decide an
 * audit, and on a curve a share of 0.01% looks the same as 0. `plot` draws the same shares as
 * curves. */
#include "view/print/print_audit.h"

#include "base/memory.h"
#include "study/audit/audit.h"
#include "view/print/glyphs.h"
#include "view/print/print_table.h"

#include <math.h>
#include <stdlib.h>

/* One printed line, which adds up consecutive rows of the table of outputs. */
struct band {
    double output_sum;
    double shares[NEIGHBOURS]; /* of each neighbour's trials */
    size_t rows;
    bool in_event; /* whether these outputs belong to the event that the audit chose */
};

/* Prints one line. A share as large as `tallest` gets the longest bar. */
static void print_band(struct printer *out, const struct band *band, double tallest)
{
    enum { OUTPUT_WIDTH = 13, SIDE_WIDTH = 31, LONGEST_BAR = 22 };
    print_text(out, INK_PLAIN, "%c%10s", band->in_event ? '*' : ' ',
               format_number(band->output_sum / (double)band->rows, 3).text);
    for (size_t side = 0; side < NEIGHBOURS; side++) {
        print_pad(out, OUTPUT_WIDTH + side * SIDE_WIDTH);
        const double percent = 100 * band->shares[side];
        if (percent > 0 && percent < 0.05) { /* a rare output must not read as 0.0% */
            print_text(out, INK_PLAIN, " <0.1%%");
        } else {
            print_text(out, INK_PLAIN, "%5.1f%%", percent);
        }
        const long length = lround(LONGEST_BAR * band->shares[side] / tallest);
        for (long i = 0; i < length; i++) {
            print_text(out, INK_NAME, "%s%s", i == 0 ? " " : "", glyphs_either("█", "#"));
        }
    }
    print_text(out, INK_PLAIN, "\n");
}

/* Prints the table that outputs_figure made, in about a dozen bands. The bands are counted off from
 * the edge of the event, so that no band mixes outputs inside the event with outputs outside it. */
static void print_distributions(struct printer *out, const struct table *figure)
{
    enum { WHOLE_BANDS = 12 };
    struct band bands[WHOLE_BANDS + 1] = {0};
    const double *outline = figure->columns[1 + NEIGHBOURS].numbers;
    size_t edge = 0;
    while (edge < figure->rows && (outline[edge] > 0) == (outline[0] > 0)) {
        edge++;
    }
    const size_t merged = size_max(1, size_groups(figure->rows, WHOLE_BANDS)); /* rows a band */
    const size_t shift = (merged - edge % merged) % merged;
    double tallest = 0;
    for (size_t row = 0; row < figure->rows; row++) {
        struct band *band = &bands[(row + shift) / merged];
        band->output_sum += figure->columns[0].numbers[row];
        band->rows++;
        band->in_event = outline[row] > 0;
        for (size_t side = 0; side < NEIGHBOURS; side++) {
            band->shares[side] += figure->columns[1 + side].numbers[row];
            tallest = fmax(tallest, band->shares[side]);
        }
    }
    char *heading = text_format("The output is %s; * marks the event:", figure->hints.xlabel);
    print_wrapped(out, INK_PLAIN, 0, heading);
    free(heading);
    print_text(out, INK_BOLD, "%11s  %-31s%s\n", "output", " first neighbour", " second neighbour");
    for (size_t i = 0; i < COUNT_OF(bands) && bands[i].rows > 0; i++) {
        print_band(out, &bands[i], tallest);
    }
}

void print_audit(struct printer *out, const struct table *table)
{
    struct table without_note = {
        .rows = table->rows, .width = table->width, .columns = table->columns};
    without_note.hints.title = table->hints.title;
    print_table(out, &without_note);
    print_distributions(out, table->hints.figure);
    print_wrapped(out, INK_PLAIN, 0, table->hints.note);
}
