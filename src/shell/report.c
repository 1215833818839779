/* Setting up a run for --report, and writing its page. */
#include "config.h"

#include "shell/report.h"

#include "base/ascii.h"
#include "base/memory.h"
#include "formats/script_header.h"
#include "formats/text/script_file.h"
#include "view/handout/handout.h"
#include "view/print/glyphs.h"
#include "view/print/transcript.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool report_begin(struct session *session, const char *path, struct error *err)
{
    if (!handout_takes_path(path)) {
        return error_set(
            err, "--report takes the page to write, ending in .html or .md, not '%.200s'", path);
    }
    /* The page is UTF-8, whatever the terminal is. The second name is macOS's. */
    if (!glyphs_utf8() && !setlocale(LC_CTYPE, "C.UTF-8")) {
        setlocale(LC_CTYPE, "UTF-8");
    }
    session->flags.quiet = session->flags.echo = false;
    transcript_start(TRANSCRIPT_ALONE);
    if (!freopen("/dev/null", "w", stdout)) {
        return error_set(err, "cannot open /dev/null: %s", strerror(errno));
    }
    return true;
}

/* The title in the comment `line`, or NULL if the comment is empty. "# 1. a private learner" gives
 * "1. A private learner". The caller frees it. */
static char *title_in(const char *line)
{
    const char *words = line + strspn(line, "# \t");
    if (!*words) {
        return NULL;
    }
    char *title = xstrdup(words);
    const size_t number = strspn(title, "0123456789. ");
    if (number > 0) {
        title[number] = ascii_upper(title[number]);
    }
    return title;
}

/* The title in the first line of the file `script`, or NULL. The caller frees it. Only a regular
 * file is read, since a pipe cannot be read a second time. */
static char *read_title(const char *script)
{
    struct stat status;
    if (!script || stat(script, &status) != 0 || !S_ISREG(status.st_mode)) {
        return NULL;
    }
    struct error ignored;
    FILE *stream = script_open(script, &ignored);
    if (!stream) {
        return NULL;
    }
    struct script_header header = script_header_read(stream);
    fclose(stream);
    char *title = header.count > 0 ? title_in(header.lines[0]) : NULL;
    script_header_free(&header);
    return title;
}

bool report_end(struct session *session, const char *path, const char *script, struct error *err)
{
    char *title = read_title(script);
    if (!title) {
        const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
        title = xstrndup(name, (size_t)(strrchr(name, '.') - name));
    }
    /* Whoever knows the seed can undo the noise, so only a seed given by --seed is published. */
    char *footer = NULL;
    if (session->seed.locked) {
        footer =
            text_format("Made by " PACKAGE_STRING " with --seed %" PRIu64 ".", session->first_seed);
    } else {
        footer = xstrdup("Made by " PACKAGE_STRING ".");
    }
    progress_line_open(&session->progress);
    const bool ok = handout_write(
        &(struct handout){path, title, footer, transcript()->count, session_progress(session)},
        err);
    progress_line_close(&session->progress);
    free(title);
    free(footer);
    return ok;
}
