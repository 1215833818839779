/* What becomes of the failures and the files of a session that another release saved. */
#include "lang/interp/reopen.h"

#include "base/confine.h"
#include "base/outfile.h"
#include "lang/command/command.h"
#include "lang/session/diagnostics.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool reopen_applies(const struct session *session)
{
    return session->input && session->input->author == AUTHOR_OTHER_RELEASE;
}

bool reopen_may_apply(const struct session *session)
{
    const struct input *input = session->input;
    return reopen_applies(session) || (input && input->path && input->author == AUTHOR_UNSURE);
}

void reopen_announce(struct session *session, const struct statement *first)
{
    if (session->input->earlier_rules) {
        report_warning(
            session, first,
            "this looks like a session that another release of nldp saved, so it runs with "
            "the defaults of 1.1.0, though some seeded numbers may differ from those that you "
            "saw; NEWS.md says which. If it is an ordinary script, start it with a comment");
        return;
    }
    report_warning(session, first,
                   "this looks like a session that another release of nldp saved, so some "
                   "seeded numbers may differ from those that you saw; NEWS.md says which");
}

/* Whether `statement` only shows or checks something, so that nothing later depends on it. */
static bool only_shows(const struct statement *statement)
{
    static const char *const commands[] = {"assert", "print",  "say",   "show",   "plot", "compare",
                                           "query",  "theory", "audit", "attack", NULL};
    if (statement->kind != STATEMENT_COMMAND || statement->name ||
        span_is(statement->span, journal_gap)) {
        return false;
    }
    for (const char *const *name = commands; *name; name++) {
        if (strcmp(*name, statement->command->name) == 0) {
            return statement->command->result != RESULT_STORED;
        }
    }
    return false;
}

/* Whether `statement` assigns to a variable that holds no object. Such a variable can be forgotten,
 * and then whatever needs it fails in turn. An object cannot, since a command that names none would
 * quietly take an older one. */
static bool sets_a_list(const struct session *session, const struct statement *statement)
{
    if (statement->kind != STATEMENT_ASSIGN && statement->kind != STATEMENT_PART) {
        return false;
    }
    const struct value *held = session_get(session, statement->name);
    return !held || !(held->kind & VALUE_OBJECT);
}

/* Whether `statement` is a command that would have used up one of the session's random keys. */
static bool takes_a_key(const struct statement *statement)
{
    for (size_t i = 0; i < statement->word_count; i++) {
        if (span_is(statement->words[i].key, option_seed.name)) {
            return false;
        }
    }
    return statement->kind == STATEMENT_COMMAND && statement->command->random;
}

static void keep_as_comment(struct session *session, const struct statement *statement)
{
    struct text text = {0};
    statement_write(statement, 0, NULL, &text);
    journal_add_unrun(&session->journal, text_string(&text));
    text_free(&text);
}

bool reopen_pass_over(struct session *session, const struct statement *statement,
                      const struct error *err)
{
    if (!reopen_applies(session) || err->kind != ERROR_FAILED ||
        !(only_shows(statement) || sets_a_list(session, statement))) {
        return false;
    }
    struct error told = *err;
    keep_as_comment(session, statement);
    if (statement->name && session_get(session, statement->name)) {
        variables_remove(&session->variables, statement->name);
        journal_add_line(&session->journal, "delete %s", statement->name);
    }
    if (takes_a_key(statement)) {
        session->seed.draws++; /* so that the later commands keep their keys */
        journal_add_line(&session->journal, "seed keys=%llu",
                         (unsigned long long)session->seed.draws);
    }
    error_append(&told, " (the replay goes on without %s)",
                 statement->name ? statement->name : "this line");
    report_error(session, &told);
    session->passed_over++;
    return true;
}

void reopen_keep_rest(struct session *session, const struct statement *statement,
                      struct input *input, struct error *err)
{
    if (statement) {
        keep_as_comment(session, statement);
    } else if (session->fault.line) {
        journal_add_unrun(&session->journal, session->fault.line->text);
    }
    struct error ignored;
    for (enum read_result result = READ_LINE; result == READ_LINE;) {
        struct line *line = NULL;
        result = input_next(input, 0, &line, &ignored);
        if (result == READ_LINE) {
            journal_add_unrun(&session->journal, line->text);
        }
        line_release(line);
    }
    if (input->author == AUTHOR_OTHER_RELEASE) {
        error_append(err, " (the replay stops here, since later lines may depend on this one; "
                          "mend it in the file, and open the session again)");
    } else if (input->author == AUTHOR_UNSURE) {
        error_append(err,
                     " (if nldp 1.0.0 or 1.1.0 saved this file as a session, put the line "
                     "'%s' at its top, and open it again)",
                     saved_mark_format_1);
    }
}

static bool copy_file(const char *from, const char *to, struct error *err)
{
    FILE *source = fopen(from, "rbe");
    if (!source) {
        return error_set(err, "cannot keep a copy of '%s': %s", from, strerror(errno));
    }
    struct outfile copy;
    bool ok = outfile_open(&copy, to, err);
    if (ok) {
        char block[BUFSIZ];
        while (!feof(source) && !ferror(source)) {
            fwrite(block, 1, fread(block, 1, sizeof block, source), copy.stream);
        }
        if (ferror(source)) {
            ok = error_set(err, "cannot keep a copy of '%s': %s", from, strerror(errno));
            outfile_abandon(&copy);
        } else {
            ok = outfile_commit(&copy, err);
        }
    }
    fclose(source);
    return ok;
}

bool reopen_keep_file(struct session *session, const struct statement *statement, const char *path,
                      struct error *err)
{
    char *file = path_expand(path);
    char *kept = text_format("%s.before-replay", file);
    struct stat status;
    bool ok = true;

    /* If a file was kept by an earlier replay, that one is the original. */
    if (!confined() && !journal_has_output(&session->journal, path) && stat(file, &status) == 0 &&
        S_ISREG(status.st_mode) && lstat(kept, &status) != 0) {
        ok = copy_file(file, kept, err);
        if (ok) {
            char *message = text_format("the earlier %s is kept as %s.before-replay", path, path);
            report_warning(session, statement, message);
            free(message);
        }
    }
    free(kept);
    free(file);
    return ok;
}
