/* Fitting a listing with its values, or the variables, into a box.
 *
 * A listing is laid out by handing out the rows of the box in order of importance, until none is
 * left: first to the lit lines (those that ran last), then to their values, the other lines, the
 * notes, and blank rows above the headings. */
#include "view/live/run_panes.h"

#include "base/memory.h"
#include "run/variables.h"
#include "view/print/value_text.h"

#include <stdlib.h>

enum {
    TEXT_COLUMN = 8, /* after the mark and the line's number */
    GAP = 2,
    ROOMY = 44,          /* columns beside a line that are enough for its values */
    LONE_VALUE = 32,     /* columns that are kept for a line's only value */
    VALUES_IN_A_ROW = 3, /* more are cramped, if some are vectors */
    WIDEST_VALUE = 60,
};

static const struct pen PEN_NAME = {HUE_SKY, WEIGHT_NORMAL};
static const struct pen PEN_SECRET = {HUE_ORANGE, WEIGHT_NORMAL};
static const struct pen PEN_HEADING = {HUE_GREEN, WEIGHT_BOLD};
static const struct pen PEN_LIT = {HUE_BLUE, WEIGHT_BOLD};

static struct pen pen_for(const struct named_value *value)
{
    if (value->withheld) {
        return PEN_QUIET;
    }
    return value->knower >= ONLY_USER ? PEN_SECRET : PEN_NAME;
}

/* How one line of the listing is drawn. This depends on the box and on which lines are lit, but
 * never on the values, so that nothing jumps while they change. */
struct line_layout {
    bool lit, shown;
    bool spaced;                 /* a blank row goes above it */
    bool noted;                  /* its note is shown */
    bool values_below;           /* its values go on a row of their own */
    bool long_note, many_values; /* its note, or its values, get a second row */
};

/* The layout of a whole listing. */
struct layout {
    const struct listing *listing;
    struct line_layout *lines;
    int spare;        /* rows that have not been handed out */
    int value_column; /* the first column that is clear of all lit lines that show values */
};

/* Sets `*flag` at the cost of one spare row, unless it is set already or no row is left. */
static void spend_row(struct layout *layout, bool *flag)
{
    if (!*flag && layout->spare > 0) {
        *flag = true;
        layout->spare--;
    }
}

/* Gives rows to the lit lines, and to the heading over each. Before the run has `started`, the lit
 * lines are those that will run first. */
static void show_lit_lines(struct layout *layout, bool started)
{
    const struct listing *listing = layout->listing;
    for (size_t i = 0; i < listing->count; i++) {
        layout->lines[i].lit = started ? listing->lines[i].ran : listing->lines[i].next;
        if (layout->lines[i].lit) {
            spend_row(layout, &layout->lines[i].shown);
            const int end = TEXT_COLUMN + canvas_measure(listing->lines[i].text) + GAP;
            if (*listing->lines[i].shows && end > layout->value_column) {
                layout->value_column = end;
            }
        }
    }
    size_t heading = listing->count;
    for (size_t i = 0; i < listing->count; i++) {
        if (!listing->lines[i].number) {
            heading = i;
        }
        if (layout->lines[i].lit && heading < listing->count) {
            spend_row(layout, &layout->lines[heading].shown);
        }
    }
}

/* Gives rows to the lines that are not lit, starting with those nearest to a lit line. */
static void show_other_lines(struct layout *layout)
{
    const size_t count = layout->listing->count;
    for (size_t far = 1; far < count && layout->spare > 0; far++) {
        for (size_t i = 0; i < count; i++) {
            if ((i >= far && layout->lines[i - far].lit) ||
                (i + far < count && layout->lines[i + far].lit)) {
                spend_row(layout, &layout->lines[i].shown);
            }
        }
    }
}

/* Returns the column at which a note, or values, start under `line`. */
static int inner_column(const struct listing_line *line)
{
    return TEXT_COLUMN + (int)strspn(line->text, " ") + GAP;
}

/* Gives a second row to the values and the notes that one row would cramp. */
static void spend_second_rows(struct layout *layout, int width)
{
    for (size_t i = 0; i < layout->listing->count; i++) {
        const struct listing_line *line = &layout->listing->lines[i];
        struct line_layout *how = &layout->lines[i];
        char name[LINE_NAME_SIZE];
        size_t names = 0;
        for (const char *shows = line->shows; how->values_below && line_next_name(&shows, name);) {
            names++;
        }
        if (names > VALUES_IN_A_ROW) {
            spend_row(layout, &how->many_values);
        }
        if (how->noted && inner_column(line) + 2 + canvas_measure(line->note) > width) {
            spend_row(layout, &how->long_note);
        }
    }
}

static void lay_out(struct layout *layout, int width, bool started)
{
    const struct listing *listing = layout->listing;
    show_lit_lines(layout, started);
    /* Move values under their line, starting with those that have the least room beside it. */
    for (int need = 16; need <= ROOMY; need += 7) {
        for (size_t i = 0; i < listing->count; i++) {
            const struct listing_line *line = &listing->lines[i];
            const int beside = width - TEXT_COLUMN - canvas_measure(line->text) - GAP;
            const int each = strchr(line->shows, ' ') ? beside * 2 / 3 : beside;
            if (layout->lines[i].lit && layout->lines[i].shown && *line->shows && each < need &&
                beside < ROOMY) {
                spend_row(layout, &layout->lines[i].values_below);
            }
        }
    }
    show_other_lines(layout);
    for (size_t i = 0; i < listing->count; i++) {
        if (listing->lines[i].note) {
            spend_row(layout, &layout->lines[i].noted);
        }
    }
    spend_second_rows(layout, width);
    int headings = 0;
    for (size_t i = 1; i < listing->count; i++) {
        headings += !listing->lines[i].number;
    }
    for (size_t i = 1; headings <= layout->spare && i < listing->count; i++) {
        layout->lines[i].spaced = !listing->lines[i].number;
    }
}

/* Returns the column at which to line up the values that stand beside their lines, or 0 not to line
 * them up. In a narrow box, only a line with a single value is lined up. */
static int column_for(const struct layout *layout, int width, size_t value_count)
{
    if (width - layout->value_column >= ROOMY) {
        return layout->value_column;
    }
    return value_count == 1 ? (int)fmin(layout->value_column, width - LONE_VALUE) : 0;
}

/* Returns the columns that "name=value" takes if the value may take at most `most`. */
static int natural_width(const struct named_value *value, size_t d, int most)
{
    struct equation words = {0};
    value_text_equation(&words, value, d, (size_t)most);
    const int width =
        canvas_measure(text_string(&words.left)) + 1 + canvas_measure(text_string(&words.right));
    equation_free(&words);
    return width;
}

/* Draws `count` values along `row`. Short values take the room that they need, and long values
 * share the rest equally. If that would leave them too little, the last values are left out. */
static void draw_values(struct canvas *canvas, struct box row,
                        const struct named_value *const *shown, size_t count, size_t d)
{
    int room = WIDEST_VALUE;
    while (count > 0) {
        int width = -GAP;
        for (size_t i = 0; i < count; i++) {
            width += natural_width(shown[i], d, room) + GAP;
        }
        if (width <= row.width) {
            break;
        }
        if (room > NARROWEST_VECTOR + 2) {
            room -= 2;
        } else {
            count--;
            room = WIDEST_VALUE;
        }
    }
    struct equation words = {0};
    for (size_t i = 0; i < count; i++) {
        value_text_equation(&words, shown[i], d, (size_t)room);
        int x = canvas_write(canvas, row.left, row.top, row.width, pen_for(shown[i]),
                             text_string(&words.left));
        x = canvas_write(canvas, x, row.top, 1, PEN_QUIET, "=");
        row.left =
            canvas_write(canvas, x, row.top, room, PEN_PLAIN, text_string(&words.right)) + GAP;
    }
    equation_free(&words);
}

/* Draws a heading or a numbered line of the listing, and returns the column after it. */
static int draw_line(struct canvas *canvas, struct box row, const struct listing_line *line,
                     bool lit)
{
    if (!line->number) {
        return canvas_write(canvas, row.left, row.top, row.width, PEN_HEADING, line->text);
    }
    if (lit) {
        canvas_repeat(canvas, row.left, row.top, 1, PEN_LIT, L'▌', '>');
    }
    canvas_write(canvas, row.left + TEXT_COLUMN - GAP - canvas_measure(line->number), row.top,
                 row.width, lit ? PEN_LIT : PEN_QUIET, line->number);
    return canvas_write(canvas, row.left + TEXT_COLUMN, row.top, row.width - TEXT_COLUMN,
                        lit ? PEN_BOLD : PEN_QUIET, line->text);
}

void pane_draw_listing(struct canvas *canvas, struct box box, const struct run *run,
                       const struct named_values *values)
{
    struct listing listing = run_listing(run);
    struct layout layout = {&listing, xcalloc(listing.count, sizeof *layout.lines), box.height, 0};
    lay_out(&layout, box.width, run->steps > 0);
    const int right = box.left + box.width;
    int y = box.top;
    for (size_t i = 0; i < listing.count; i++) {
        const struct listing_line *line = &listing.lines[i];
        const struct line_layout how = layout.lines[i];
        const int inside = box.left + inner_column(line);
        if (!how.shown) {
            continue;
        }
        y += how.spaced;
        int x = draw_line(canvas, (struct box){box.left, y, box.width, 1}, line, how.lit) + GAP;
        const struct named_value *shown[LINE_MOST_VALUES];
        const size_t count = how.lit ? line_values(line, values, shown) : 0;
        if (how.values_below) {
            x = inside;
            y++;
        } else {
            x = (int)fmax(x, box.left + column_for(&layout, box.width, count));
        }
        const size_t first = how.many_values ? (count + 1) / 2 : count;
        draw_values(canvas, (struct box){x, y++, right - x, 1}, shown, first, run->data->d);
        if (how.many_values) {
            draw_values(canvas, (struct box){x, y++, right - x, 1}, shown + first, count - first,
                        run->data->d);
        }
        if (how.noted) {
            canvas_repeat(canvas, inside, y, 1, PEN_QUIET, L'†', '!');
            const struct box note = {inside + 2, y, right - inside - 2, 1 + how.long_note};
            canvas_wrap(canvas, note, PEN_QUIET, line->note);
            y += note.height;
        }
    }
    free(layout.lines);
    listing_free(&listing);
}

/* Draws the name of `value`, its text from `column` on, and then its meaning. */
static void draw_variable(struct canvas *canvas, struct box row, int column,
                          const struct named_value *value, size_t d)
{
    const int room = (int)fmin((row.width - column) * 0.45, WIDEST_VALUE);
    if (room < 1) {
        return;
    }
    struct text words = {0};
    value_text_add(&words, value, d, (size_t)room);
    canvas_write(canvas, row.left + GAP, row.top, column - GAP, pen_for(value), value->name);
    canvas_write(canvas, row.left + column, row.top, room, value->withheld ? PEN_QUIET : PEN_PLAIN,
                 text_string(&words));
    canvas_write(canvas, row.left + column + room + GAP, row.top,
                 (int)fmax(row.width - column - room - GAP, 0), PEN_QUIET, value->meaning);
    text_free(&words);
}

int pane_draw_variables(struct canvas *canvas, struct box box, const struct run *run,
                        const struct named_values *values, int page)
{
    /* What changes from step to step comes first. */
    static const enum knower order[] = {BY_SERVER, ONLY_USER, ONLY_CURATOR, ONLY_WATCHER, BY_ALL};
    int column = 0, row = 0;
    for (size_t i = 0; i < values->count; i++) {
        column = (int)fmax(column, fmin(canvas_measure(values->items[i].name), 16) + 2 * GAP);
    }
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        bool headed = false;
        for (size_t i = 0; i < values->count; i++) {
            if (values->items[i].knower != order[k]) {
                continue;
            }
            if (!headed || row % box.height == 0) {
                if (box.height > 2 && (row + 1) % box.height == 0) {
                    row++; /* a heading must not be the last row of a page */
                }
                if (row / box.height == page) {
                    const int y = box.top + row % box.height;
                    const int x =
                        canvas_write(canvas, box.left, y, box.width, PEN_HEADING, "Known to ");
                    canvas_write(canvas, x, y, box.width, PEN_HEADING, knower_name(order[k], run));
                }
                row++;
            }
            headed = true;
            if (row / box.height == page) {
                draw_variable(canvas,
                              (struct box){box.left, box.top + row % box.height, box.width, 1},
                              column, &values->items[i], run->data->d);
            }
            row++;
        }
    }
    return (row + box.height - 1) / box.height;
}
