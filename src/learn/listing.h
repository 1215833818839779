/* A listing: a learner's algorithm as numbered lines, with marks on the lines that ran in the last
 * step and on those that will run in the next.
 *
 * A learner's `list` function writes the listing with the list_ functions, from its options alone.
 * The listing borrows every string. Text is indented by two spaces a level, and reads best within
 * 64 columns. */
#ifndef NLDP_LEARN_LISTING_H
#define NLDP_LEARN_LISTING_H

#include "base/settings.h"
#include "numeric/rows.h"

struct learner;
struct learner_type;

/* One line of an algorithm, or a heading. */
struct listing_line {
    const char *number; /* the paper's, where it has them; NULL for a heading */
    const char *text;
    const char *shows; /* the named values that it computes or reads, separated by spaces */
    const char *note;  /* how it departs from the printed text, or NULL */
    bool ran, next;    /* it ran in the last step; it will run in the next */
};

/* A listing, and what a `list` function needs in order to write it. */
struct listing {
    /* For `list` to read. */
    const struct learner_type *type; /* the outermost learner, if one runs inside another */
    const struct settings *settings;
    enum task task;
    const struct learner *last; /* the learner that took the last step, or NULL */
    const struct learner *next; /* the learner that will take the next step, or NULL */

    /* `list` sets this if there are values that no line names, as in a script. */
    bool open_ended;

    struct listing_line *lines;
    size_t count;
    bool mark_ran, mark_next; /* the marks that list_line gives to the lines that follow */
};

/* Which steps of a stage run a line. */
enum turn { EVERY_STEP, FIRST_STEP, LATER_STEPS, LAST_STEP };

/* Adds a heading with the words `text`. */
void list_heading(struct listing *out, const char *text);

/* Adds a line with its `number` and `text`. `shows` names the values that `trace` prints under the
 * line, separated by spaces. */
void list_line(struct listing *out, const char *number, const char *text, const char *shows);

/* Attaches `note` to the last line, to say how that line departs from the paper's text. */
void list_note(struct listing *out, const char *note);

/* Declares that the lines that follow run in the steps `turn` of stage number `stage`, and so sets
 * their marks. */
void list_when(struct listing *out, size_t stage, enum turn turn);

/* Sets the marks of the lines that follow directly, for a learner whose lines list_when cannot
 * describe. */
void list_marks(struct listing *out, bool ran, bool next);

/* Adds the lines of a learner that runs inside this one, by calling its `list`. Pass the inner
 * learner as `last` if it took the last step, and as `next` if it takes the next. Otherwise pass
 * NULL. */
void list_part(struct listing *out, void (*list)(struct listing *out), const struct learner *last,
               const struct learner *next);

enum { LINE_NAME_SIZE = 64 };

/* Copies the first name in `*shows` into `name`, and moves `*shows` past it. Returns false if no
 * name is left. */
bool line_next_name(const char **shows, char name[LINE_NAME_SIZE]);

/* Returns whether some line of `listing` shows the value called `name`. */
bool listing_shows(const struct listing *listing, const char *name);

/* Frees the lines of `listing`, and leaves it empty. */
void listing_free(struct listing *listing);

#endif
