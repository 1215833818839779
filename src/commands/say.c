/* say: a wrapped paragraph. */
#include "lang/command/command.h"
#include "lang/session/state.h"
#include "view/print/transcript.h"

static bool say(struct call *call, struct error *err)
{
    (void)err;
    struct text prose = {0};
    for (size_t i = 0; i < call->argument_count; i++) {
        text_printf(&prose, "%s%s", i > 0 ? " " : "", call->arguments[i].text);
    }
    struct printer out = session_printer(call->session);
    if (out.recorded) {
        transcript_add(ENTRY_PROSE, text_string(&prose), NULL);
    }
    out.recorded = false;
    print_text(&out, INK_PLAIN, "%s", call->session->in_lesson ? "\n" : "");
    print_wrapped(&out, INK_PLAIN, 0, text_string(&prose));
    call->session->after_prose = true;
    text_free(&prose);
    return true;
}

const struct command command_say = {
    .name = "say",
    .group = GROUP_TEACHING,
    .usage = "say \"TEXT\"",
    .summary = "write a paragraph, wrapped to the terminal",
    .manual =
        "Writes the prose of a lesson. An expression in braces is replaced by its value, and a "
        "backslash at the end of a line continues the text on the next. Unlike 'print', say "
        "writes nothing under --quiet.",
    .example = "eps = 1\n"
               "say \"At eps={eps}, randomized response tells the truth \\\n"
               "     {exp(eps) / (1 + exp(eps)):.0%} of the time.\"",
    .words = {{"TEXT", WORD_TEXT, .need = NEED_GIVEN, .repeats = true}},
    .unshown = true,
    .run = say,
};
