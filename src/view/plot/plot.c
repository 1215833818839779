/* Where plots go: files, windows and text. */
#include "view/plot/plot.h"

#include "base/memory.h"
#include "base/outfile.h"
#include "base/work.h"
#include "view/gnuplot/gnuplot.h"
#include "view/gnuplot/window.h"
#include "view/print/transcript.h"
#include "view/text/chart.h"

#include <math.h>
#include <string.h>

enum { NARROWEST_TEXT = 30, WIDEST_TEXT = 120, LOWEST_TEXT = 10 };

/* Gnuplot's terminals that draw by writing to the user's terminal, and open no window. */
static const char *const inline_terminals[] = {"dumb",       "block",   "sixelgd",
                                               "kittycairo", "kittygd", NULL};

/* The formats of file that a plot can be written in. */
static const struct format {
    const char *extension;
    const char *terminal, *options; /* gnuplot's; NULL for a format that needs no gnuplot */
    double units_per_inch;
    double font, line, point; /* scale factors; 0 where the terminal has no such option */
} formats[] = {
    {".png", "pngcairo", "font 'sans,12' dashlength 2", 250, 2, 2, 2},
    {".svg", "svg", "dynamic font 'sans-serif,12' background 'white'", 100, 1, 1, 0},
    {".pdf", "pdfcairo", "font 'sans,12' dashlength 1.3", 1, 0.6, 1.4, 0.7},
    {".gif", "gif", "font 'sans,12'", 150, 1.25, 1.5, 0},
    {.extension = ".txt"},
    {.extension = ".gp"},
};

static struct plot_catcher *present_catcher;

void plot_divert(struct plot_catcher *catcher)
{
    present_catcher = catcher;
}

bool plot_offer(struct figure *figure)
{
    if (present_catcher) {
        present_catcher->take(present_catcher, figure);
    }
    return present_catcher != NULL;
}

static const struct format *find_format(const char *path, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension)) {
            return &formats[i];
        }
    }
    error_blame(err, "to",
                "cannot tell a format from '%s'; end it in .png, .svg, .pdf, .gif, .txt or .gp",
                path);
    return NULL;
}

bool plot_check_path(const char *path, struct error *err)
{
    return find_format(path, err) != NULL;
}

/* Adds a whole script that writes `figure` to gnuplot's standard output in `format`. */
static void add_picture_script(struct text *script, const struct figure *figure,
                               const struct format *format)
{
    text_printf(script, "set encoding utf8\nset terminal %s%s size %g, %g %s", format->terminal,
                figure->film ? " animate delay 20 loop 0" : "",
                round(100 * figure->width * format->units_per_inch) / 100,
                round(100 * figure->height * format->units_per_inch) / 100, format->options);
    const double lettering = figure_lettering(figure);
    text_printf(script, " fontscale %.3g linewidth %.3g", lettering * format->font,
                lettering * format->line);
    if (format->point > 0) {
        text_printf(script, " pointscale %.3g", lettering * format->point);
    }
    text_add(script, " noenhanced\n");
    script_add_figure(script, figure);
}

bool plot_render(const struct text *script, struct text *picture, struct error *err)
{
    if (!gnuplot_run(script, picture, err)) {
        return false;
    }
    if (picture->length == 0) {
        return error_set(err, "gnuplot drew nothing");
    }
    return true;
}

void plot_record(const struct figure *figure)
{
    if (!transcript_has_room()) {
        return;
    }
    struct error unused;
    struct text script = {0};
    struct figure still = figure->film ? figure->parts[figure->part_count - 1] : *figure;
    still.width = figure->width;
    still.height = figure->height;
    add_picture_script(&script, &still, find_format("a.svg", &unused));
    transcript_add(ENTRY_FIGURE, text_string(&script), still.title);
    text_free(&script);
}

/* Adds `figure` to `output` as text. The chart is sized to fit the screen of `medium`, leaving room
 * for the command above it and the prompt below. */
static void draw_text(const struct figure *figure, const struct printer *medium,
                      struct text *output)
{
    const int width = (int)size_min(size_max(medium->width - 1, NARROWEST_TEXT), WIDEST_TEXT);
    const int fitting = (int)size_min(medium->height, (size_t)width / 4 + 5) - 4;
    const int top = figure->title && *figure->title;
    const int height = chart_height(figure, width, fitting > LOWEST_TEXT ? fitting : LOWEST_TEXT);
    struct canvas canvas = {0};
    canvas_reset(&canvas, width, top + height, medium->colour);
    if (top) {
        canvas_write(&canvas, 0, 0, width, PEN_BOLD, figure->title);
    }
    chart_draw(&canvas, (struct box){0, top, width, height}, figure);
    canvas_add_lines(&canvas, output);
    canvas_free(&canvas);
}

/* Adds the contents of a .gp file: a script that the user runs, choosing the terminal. */
static void add_standalone_script(struct text *script, const struct figure *figure)
{
    text_add(script, "# Made by nldp. To see it: gnuplot -p FILE\n"
                     "# For a file: gnuplot -e 'set terminal pdfcairo' FILE > plot.pdf\n"
                     "set encoding utf8\n"
                     "if (GPVAL_TERM eq 'unknown') { set terminal dumb }\n"
                     "set termoption noenhanced\n");
    script_add_figure(script, figure);
}

bool plot_to_file(const struct figure *figure, const char *path, struct error *err)
{
    const struct format *format = find_format(path, err);
    if (!format) {
        return false;
    }
    struct text contents = {0};
    bool ok = true;
    if (format->terminal) {
        struct text script = {0};
        add_picture_script(&script, figure, format);
        ok = plot_render(&script, &contents, err);
        text_free(&script);
    } else if (strcmp(format->extension, ".gp") == 0) {
        add_standalone_script(&contents, figure);
    } else {
        const struct printer paper = printer_for(NULL);
        draw_text(figure, &paper, &contents);
    }
    if (ok) {
        ok = outfile_write(path, text_string(&contents), contents.length, err);
    }
    text_free(&contents);
    return ok;
}

/* Whether the first word of `terminal` is in the NULL-terminated list `names`. */
static bool is_one_of(const char *terminal, const char *const *names)
{
    const size_t length = strcspn(terminal, " ");
    for (; *names; names++) {
        if (strlen(*names) == length && strncmp(*names, terminal, length) == 0) {
            return true;
        }
    }
    return false;
}

bool plot_check_terminal(const char *terminal, struct error *err)
{
    if (!is_one_of(terminal, window_terminals) && !is_one_of(terminal, inline_terminals)) {
        struct text names = {0};
        text_add_list(&names, window_terminals, "or");
        text_add(&names, " for a window, and ");
        text_add_list(&names, inline_terminals, "or");
        error_blame(err, "terminal",
                    "'%s' is not a gnuplot terminal for the screen, which are %s for this "
                    "terminal; plot's to= writes files",
                    terminal, text_string(&names));
        text_free(&names);
        return false;
    }
    if (terminal[strspn(terminal, "abcdefghijklmnopqrstuvwxyz0123456789 ,.")] != '\0') {
        return error_blame(err, "terminal",
                           "a terminal's options may hold only words and numbers, as "
                           "in \"qt size 900,600\"");
    }
    return true;
}

/* Draws `figure` with one of inline_terminals, and adds the bytes for the user's terminal to
 * `picture`. Gnuplot 6 puts sixel and kitty pictures at the top left of the screen, over the
 * session, unless it is given `scroll`; gnuplot 5.4 does not know that word. Sixel is given
 * `truecolor`, without which the bands would be opaque. */
static bool draw_inline(const struct figure *figure, const char *terminal, struct text *picture,
                        struct error *err)
{
    const bool sixel = strncmp(terminal, "sixel", 5) == 0,
               kitty = strncmp(terminal, "kitty", 5) == 0;
    const char *colour =
        sixel && !strstr(terminal, "truecolor") && !strstr(terminal, "mono") ? " truecolor" : "";
    struct text script = {0};
    text_add(&script, "set encoding utf8\n");
    if ((sixel || kitty) && !strstr(terminal, "scroll") && !strstr(terminal, "anchor")) {
        text_printf(&script,
                    "if (GPVAL_VERSION >= 6) { set terminal %s%s scroll noenhanced } else { set "
                    "terminal %s%s noenhanced }\n",
                    terminal, colour, terminal, colour);
    } else {
        text_printf(&script, "set terminal %s%s noenhanced\n", terminal, colour);
    }
    script_add_figure(&script, figure);
    const bool ok = plot_render(&script, picture, err);
    text_free(&script);
    return ok;
}

bool plot_show(struct figure *figure, const char *terminal, struct printer *out, struct error *err)
{
    if (transcript()->use == TRANSCRIPT_ALONE) {
        return true;
    }
    out->recorded = false;
    const bool to_window = !terminal || is_one_of(terminal, window_terminals);
    enum window_result result = WINDOW_NONE;
    if (to_window) {
        result = window_show(figure, terminal, err);
    }
    if (result == WINDOW_DRAWN) {
        print_text(out, INK_FAINT, "the plot is in gnuplot's window\n");
        return true;
    }
    if (!cancel_poll(err) || (terminal && result == WINDOW_FAILED)) {
        return false;
    }
    if (result != WINDOW_NONE) {
        text_printf(&figure->remarks, "%s, so plots are drawn as text\n", err->message);
    }
    struct text picture = {0};
    bool ok = true;
    if (to_window || strcmp(terminal, "dumb") == 0) {
        draw_text(figure, out, &picture);
    } else {
        ok = draw_inline(figure, terminal, &picture, err);
    }
    if (ok && out->stream && picture.length > 0) {
        const size_t form_feed = picture.bytes[0] == '\f';
        print_bytes(out->stream, picture.bytes + form_feed, picture.length - form_feed);
        print_bytes(out->stream, "\n", picture.bytes[picture.length - 1] == '\n' ? 0 : 1);
    }
    text_free(&picture);
    return ok;
}
