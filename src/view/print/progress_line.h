/* Progress on standard error, for work that has no full-screen view.
 *
 * Quick work prints nothing. A terminal gets one line that is rewritten, and erased at the end. A
 * file gets a new line now and then. */
#ifndef NLDP_VIEW_PRINT_PROGRESS_LINE_H
#define NLDP_VIEW_PRINT_PROGRESS_LINE_H

#include "base/text.h"
#include "base/work.h"

/* The state of one line of progress. Times are those of clock_seconds. */
struct progress_line {
    struct progress progress; /* hand this to the work */
    bool rewrites; /* whether standard error is a terminal, where the line is rewritten */
    size_t shown;  /* how many columns the line now covers on the terminal */
    double next;   /* when to print again; 0 before the first report */

    /* The present phase of the work. A new phase starts when the work reports under another name,
     * or reports less done than before. */
    char what[200];
    double since, done_then; /* the time, and the amount done, at the phase's first report */
    double done, total;      /* as the latest report gave them */
};

/* Makes `line` ready for reports. It prints nothing yet. */
void progress_line_open(struct progress_line *line);

/* Erases the line from the terminal. It comes back when it is next due to be printed. */
void progress_line_wipe(struct progress_line *line);

/* Erases the line and forgets the work. Call this before anything else is printed. The line may be
 * used again afterwards. */
void progress_line_close(struct progress_line *line);

/* Writes `seconds` as a clock does: "0:07", "12:30" or "3:05:00". */
struct numeral format_duration(double seconds);

/* Passes the reports of every line of progress to `progress`, which is borrowed, and prints none of
 * them. NULL ends that. */
void progress_line_divert(struct progress *progress);

#endif
