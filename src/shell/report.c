/* Setting up a run for --report, and writing its page. */
#include "config.h"

#include "shell/report.h"

#include "base/memory.h"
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
    return freopen("/dev/null", "w", stdout) ||
           error_set(err, "cannot open /dev/null: %s", strerror(errno));
}

/* "# 1. a private learner" gives "1. A private learner". A pipe cannot be read a second time. */
static char *read_title(const char *script)
{
    char line[256] = "";
    struct stat status;
    struct error ignored;
    FILE *stream = NULL;
    if (script && stat(script, &status) == 0 && S_ISREG(status.st_mode)) {
        stream = script_open(script, &ignored);
    }
    while (stream && fgets(line, sizeof line, stream) && strncmp(line, "#!", 2) == 0) {
    }
    if (stream) {
        fclose(stream);
    }
    char *words = line + (strncmp(line, "\uFEFF", 3) == 0 ? 3 : 0);
    if (*words != '#') {
        return NULL;
    }
    words += strspn(words, "# \t");
    char *letter = words + strspn(words, "0123456789. ");
    if (letter > words && *letter >= 'a' && *letter <= 'z') {
        *letter = (char)(*letter - 'a' + 'A');
    }
    return strcspn(words, "\r\n") > 0 ? xstrndup(words, strcspn(words, "\r\n")) : NULL;
}

bool report_end(struct session *session, const char *path, const char *script, struct error *err)
{
    char *title = read_title(script);
    if (!title) {
        const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
        title = xstrndup(name, (size_t)(strrchr(name, '.') - name));
    }
    /* A seed undoes the noise, so one that nobody chose to give is not published. */
    char *footer = session->seed.locked
                       ? text_format("Made by " PACKAGE_STRING " with --seed %" PRIu64 ".",
                                     session->first_seed)
                       : xstrdup("Made by " PACKAGE_STRING ".");
    progress_line_open(&session->progress);
    const bool ok = handout_write(
        &(struct handout){path, title, footer, transcript()->count, session_progress(session)},
        err);
    progress_line_close(&session->progress);
    free(title);
    free(footer);
    return ok;
}
