/* Writing and recognising the opening of a saved session. */
#include "lang/syntax/saved_mark.h"

#include "config.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT = 2 };
static const char MARK[] = "# nldp session, format ";
static const char THIS_RELEASE[] = ", saved by " PACKAGE_VERSION;

const char saved_mark_format_1[] = "# nldp session, format 1";

void saved_mark_write(struct text *out)
{
    text_printf(out, "%s%d%s\n", MARK, FORMAT, THIS_RELEASE);
}

bool saved_mark_names_record(const char *path)
{
    const char *slash = strrchr(path, '/');
    return fnmatch("2[0-9][0-9][0-9][0-9][0-9][0-9][0-9]-[0-9]*-[0-9]*.nldp",
                   slash ? slash + 1 : path, 0) == 0;
}

/* What follows `start` in `line`, or NULL if the line starts otherwise. */
static const char *after(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0 ? line + strlen(start) : NULL;
}

/* Who wrote a script that has no mark, given its first line. Format 1 opens with a list of the
 * files that a replay writes, if there are any, and then with `seed N`. Unless --seed gave it, N is
 * 53 random bits, which have fewer than 12 digits in one session out of 90,000. The seeds that
 * people type, dates among them, are shorter. The prompt's own copy is known by its `path` too. */
static enum script_author author_without_mark(const char *line, const char *path)
{
    enum { SYSTEM_SEED_DIGITS = 12 };
    if (after(line, "# A replay writes these files")) {
        return AUTHOR_OTHER_RELEASE;
    }
    const char *seed = after(line, "seed ");
    if (!seed || !*seed || strspn(seed, "0123456789") != strlen(seed)) {
        return AUTHOR_PERSON;
    }
    if (path && saved_mark_names_record(path)) {
        return AUTHOR_OTHER_RELEASE;
    }
    return strlen(seed) >= SYSTEM_SEED_DIGITS ? AUTHOR_OTHER_RELEASE : AUTHOR_UNSURE;
}

/* Whether `line` is empty or a comment. Outside its blocks, format 1 has no such line, except for
 * the comment that a command was interrupted. */
static bool is_remark(const char *line)
{
    const char first = line[strspn(line, " \t")];
    return first == '\0' || (first == '#' && !strstr(line, " was interrupted here"));
}

bool saved_mark_read(const char *line, const char *path, enum script_author *author,
                     struct error *err)
{
    if (*author == AUTHOR_UNSURE && is_remark(line)) {
        *author = AUTHOR_PERSON;
    }
    if (*author != AUTHOR_UNKNOWN) {
        return true;
    }
    const char *number = after(line, MARK);
    char *rest = NULL;
    const unsigned long format = number ? strtoul(number, &rest, 10) : 0;
    if (format == 0) {
        *author = author_without_mark(line, path);
        return true;
    }
    *author = strcmp(rest, THIS_RELEASE) == 0 ? AUTHOR_THIS_RELEASE : AUTHOR_OTHER_RELEASE;
    if (format > FORMAT) {
        return error_set(err,
                         "this session is in format %lu, and this nldp reads formats up to %d; "
                         "open it with a later release",
                         format, FORMAT);
    }
    return true;
}

const char *saved_mark_of_rules(bool old)
{
    return old ? "# rules of 1.1.0" : "# end of the rules of 1.1.0";
}

void saved_mark_read_rules(const char *line, const char *path, bool first, bool *old)
{
    if (first && (strcmp(line, saved_mark_format_1) == 0 ||
                  author_without_mark(line, path) == AUTHOR_OTHER_RELEASE)) {
        *old = true;
    } else if (strcmp(line, saved_mark_of_rules(!*old)) == 0) {
        *old = !*old;
    }
}
