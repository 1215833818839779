/* Finding the sheets in what a class has handed in: a folder, or the zip that a course site gives.
 * Either may have a folder for each student, and a student may have handed in a zip. */
#ifndef NLDP_COMMANDS_HANDED_IN_H
#define NLDP_COMMANDS_HANDED_IN_H

#include "base/text.h"

/* A sheet, or a file of the class that is none. It owns its strings and its bytes. */
struct handed_file {
    char *name;  /* its path from the top of the folder or archive */
    char *path;  /* where a sheet is on disk, or NULL */
    char *bytes; /* a sheet from an archive, or NULL */
    size_t length;
    char *fault; /* why a sheet, or a student's archive, cannot be read; or NULL */
};

/* The sheets, in the order of their names. It starts as {0}, and ends with handed_in_free. */
struct handed_in {
    struct handed_file *sheets;
    size_t count;
    struct text warnings; /* about what was left out, one to a line */
};

/* Fills in `found` from `path`, which is a folder, an archive or one sheet. One sheet gets the name
 * `name`. Nothing is written to disk but temporary files. Fails if `path` cannot be read or has no
 * sheet, or is past a limit. What is wrong with one student's file is only that file's `fault`. */
MUST_CHECK bool handed_in_find(struct handed_in *found, const char *path, const char *name,
                               struct error *err);

/* Frees what `found` holds. */
void handed_in_free(struct handed_in *found);

#endif
