/* A handout: the transcript as one page of HTML, or as Markdown with its figures beside it. */
#ifndef NLDP_VIEW_HANDOUT_HANDOUT_H
#define NLDP_VIEW_HANDOUT_HANDOUT_H

#include "base/work.h"

/* What to write, and where. Everything in it is borrowed. */
struct handout {
    const char *path, *title;
    const char *footer;
    size_t entries; /* how many entries of the transcript to include, from its start */
    struct progress *progress;
};

/* Whether the extension of `path` names a format of handouts: .html or .md. */
bool handout_takes_path(const char *path);

/* Writes `handout` to its path, which handout_takes_path must accept. The figures of FILE.md go in
 * FILE-1.svg and so on. No file is touched until gnuplot has drawn every figure, and each file is
 * written whole or not at all. Fails on Ctrl-C, if gnuplot fails, or if a file cannot be
 * written. */
MUST_CHECK bool handout_write(const struct handout *handout, struct error *err);

#endif
