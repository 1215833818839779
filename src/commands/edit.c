/* edit: change a definition in the user's own editor. */
#include "base/confine.h"
#include "base/suggest.h"
#include "commands/draft.h"
#include "formats/text/script_file.h"
#include "help/completion.h"
#include "lang/command/command.h"
#include "lang/interp/define.h"
#include "lang/interp/script.h"
#include "lang/syntax/parser.h"

#include <string.h>

static bool refuse_name(const struct session *session, const char *name, struct error *err)
{
    if (session_get(session, name)) {
        return error_set(err, "%s is a variable, and no definition; '%s = ...' changes it", name,
                         name);
    }
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; session->library && i < session->library->count; i++) {
        suggestion_offer(&suggestion, session->library->routines[i]->name.text);
    }
    error_set(err, "you have no definition called '%.60s'", name);
    if (suggestion.best) {
        return suggestion_append(&suggestion, err);
    }
    return error_append(err, "; 'help function' shows how to write one");
}

/* Adds the definition in `statement` to the session. Any other statement is refused, since it could
 * not be undone if a later one had a mistake. */
static bool define_one(struct session *session, const struct statement *statement,
                       struct error *err)
{
    if (statement->kind != STATEMENT_DEFINE) {
        error_set(err, "only definitions can stand in the text that you edit");
    } else if (session_define(session, statement->definition, err)) {
        return true;
    }
    if (!session->fault.line) {
        session_blame(session, statement->span);
        session->fault.line = line_retain(statement->line);
    }
    return false;
}

/* Adds each definition of `input` to the session, and to the list that starts at `*defined`. The
 * caller frees the list, even after a failure. */
static bool define_all(struct session *session, struct input *input, struct statement **defined,
                       struct error *err)
{
    struct parser parser = script_parser(session, input);
    enum read_result result = script_read(session, &parser, defined, err);
    while (result == READ_LINE && define_one(session, *defined, err)) {
        defined = &(*defined)->next;
        result = script_read(session, &parser, defined, err);
    }
    parser_reset(&parser);
    return result == READ_END;
}

/* Tells the user, and a saved session, of each definition in the list `defined`. */
static void report_definitions(struct call *call, const struct statement *defined)
{
    struct printer out = session_printer(call->session);
    if (!defined) {
        print_text(&out, INK_PLAIN, "The text was empty, so %s stays as it was.\n",
                   call->arguments[0].text);
    }
    for (; defined; defined = defined->next) {
        const struct definition *definition = defined->definition;
        call_replay(call, "%s", definition->source);
        print_text(&out, INK_PLAIN, "The %s %s now has your new text.\n",
                   routine_words[definition->kind], definition->name);
    }
}

/* Makes all the definitions in the file `path`, or none of them if one has a mistake. */
static bool reload(struct call *call, const char *path, struct error *err)
{
    FILE *stream = script_open(path, err);
    if (!stream) {
        return false;
    }
    struct session *session = call->session;
    struct library *before = library_retain(session->library);
    struct stream_input input = stream_input_for(stream, call->arguments[0].text, NULL);
    struct statement *defined = NULL;
    const bool loaded = define_all(session, &input.input, &defined, err);
    fclose(stream);
    if (loaded) {
        library_release(before);
        report_definitions(call, defined);
    } else {
        library_release(session->library);
        session->library = before;
        roster_update(&session->roster, before);
    }
    statement_free(defined);
    return loaded;
}

static bool edit(struct call *call, struct error *err)
{
    /* A saved session gets the new definitions in place of this line, and so needs no editor. */
    call_replay(call, "%s", "");
    if (!confine_check("start an editor", err)) {
        return false;
    }
    if (print_is_muted()) {
        return error_set(err, "an editor cannot be opened from inside 'explore'");
    }
    const char *name = call->arguments[0].text;
    const struct routine *routine = library_find(call->session->library, name_of(name));
    if (!routine) {
        return refuse_name(call->session, name, err);
    }
    struct draft *draft = draft_open(name, routine->definition->source, err);
    if (!draft) {
        return false;
    }
    const bool edited = draft_edit(draft, err);
    if (!draft_is_changed(draft)) {
        struct printer out = session_printer(call->session);
        if (edited) {
            print_text(&out, INK_PLAIN, "%s is unchanged.\n", name);
        }
        return edited;
    }
    if (edited && reload(call, draft->path, err)) {
        draft_discard(draft);
        return true;
    }
    const bool asks = err->message[strlen(err->message) - 1] == '?';
    return error_append(err, "%s The old %s stays, and 'edit %s' reopens your text, which is in %s",
                        asks ? "" : ".", name, name, draft->path);
}

const struct command command_edit = {
    .name = "edit",
    .group = GROUP_SESSION,
    .usage = "edit NAME",
    .summary = "change one of your definitions in an editor",
    .manual = "'edit twice' opens your function twice, or any other definition of yours, in the "
              "editor that $VISUAL or $EDITOR names, or else in nano or vi. When you save the text "
              "and leave the editor, the text replaces the definition. You may add other "
              "definitions beside it. A saved session holds the new text.\n\n"
              "If the text has a mistake, or the editor fails, the old definition stays, and the "
              "next 'edit twice' reopens what you wrote. To give that text up, save it empty. An "
              "editor with a window of its own must be told to wait, as in VISUAL='code --wait'.",
    .example = "function twice(x); return 2 * x; end\n"
               "show twice      # now try: edit twice",
    .words = {{"NAME", WORD_TEXT, .need = NEED_GIVEN, .offer = completions_offer_definitions}},
    .run = edit,
};
