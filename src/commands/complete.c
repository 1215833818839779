/* complete: what Tab would offer. */
#include "help/completion.h"
#include "lang/command/command.h"

static bool print_completions(struct call *call, struct error *err)
{
    (void)err;
    struct completions completions = complete(call->session, call->arguments[0].text);
    struct printer out = session_printer(call->session);
    for (size_t i = 0; i < completions.count; i++) {
        print_text(&out, INK_PLAIN, "%s\n", completions.items[i].text);
    }
    completions_free(&completions);
    return true;
}

const struct command command_complete = {
    .name = "complete",
    .group = GROUP_SESSION,
    .usage = "complete \"TEXT\"",
    .summary = "print what Tab would offer after this text",
    .manual =
        "Prints the completions one to a line, for use by an editor or a test. Tab completes "
        "commands, methods, options, choices, variables, fields, columns, functions and files.",
    .example = "complete \"learn s\"\n"
               "complete \"learn hinge protocol=\"",
    .words = {{"TEXT", WORD_TEXT, .need = NEED_GIVEN}},
    .unrecorded = true,
    .run = print_completions,
};
