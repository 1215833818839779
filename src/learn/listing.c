/* Collecting the lines of a listing, and marking them by where a learner stands. */
#include "learn/listing.h"

#include "base/memory.h"
#include "learn/learner.h"

#include <stdio.h>
#include <stdlib.h>

static void add(struct listing *out, struct listing_line line)
{
    out->lines = xrealloc(out->lines, out->count + 1, sizeof *out->lines);
    out->lines[out->count++] = line;
}

void list_heading(struct listing *out, const char *text)
{
    add(out, (struct listing_line){.text = text, .shows = ""});
}

void list_line(struct listing *out, const char *number, const char *text, const char *shows)
{
    add(out, (struct listing_line){number, text, shows, NULL, out->mark_ran, out->mark_next});
}

void list_note(struct listing *out, const char *note)
{
    out->lines[out->count - 1].note = note;
}

/* Returns whether `turn` includes step number `step`, from 0, of a stage of `steps` steps. */
static bool is_its_turn(enum turn turn, size_t step, size_t steps)
{
    return turn == EVERY_STEP || (turn == FIRST_STEP && step == 0) ||
           (turn == LATER_STEPS && step > 0) || (turn == LAST_STEP && step + 1 == steps);
}

void list_when(struct listing *out, size_t stage, enum turn turn)
{
    const struct learner *last = out->last, *next = out->next;
    const bool ran = last && last->last_stage == stage &&
                     is_its_turn(turn, last->last_step, last->stages[stage].steps);
    const bool comes_next =
        next && next->stage == stage && is_its_turn(turn, next->step, next->stages[stage].steps);
    list_marks(out, ran, comes_next);
}

void list_marks(struct listing *out, bool ran, bool next)
{
    out->mark_ran = ran;
    out->mark_next = next;
}

void list_part(struct listing *out, void (*list)(struct listing *out), const struct learner *last,
               const struct learner *next)
{
    const struct listing outer = *out;
    out->last = last;
    out->next = next;
    list_when(out, 0, EVERY_STEP);
    list(out);
    out->last = outer.last;
    out->next = outer.next;
    list_marks(out, outer.mark_ran, outer.mark_next);
}

bool line_next_name(const char **shows, char name[LINE_NAME_SIZE])
{
    *shows += strspn(*shows, " ");
    const size_t length = strcspn(*shows, " ");
    snprintf(name, LINE_NAME_SIZE, "%.*s", (int)length, *shows);
    *shows += length;
    return length > 0;
}

bool listing_shows(const struct listing *listing, const char *name)
{
    char shown[LINE_NAME_SIZE];
    for (size_t i = 0; i < listing->count; i++) {
        for (const char *shows = listing->lines[i].shows; line_next_name(&shows, shown);) {
            if (strcmp(shown, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

void listing_free(struct listing *listing)
{
    free(listing->lines);
    *listing = (struct listing){0};
}
