/* quiz and reveal: ask the student to guess, and say whether the guess was right. */
#include "help/guess.h"
#include "help/slides.h"
#include "lang/command/command.h"
#include "lang/syntax/statement.h"
#include "view/print/transcript.h"

#include <math.h>

enum { MOST_CHOICES = 9 };

static const struct option_spec option_choices = {"choices", .type = OPTION_WORDS,
                                                  .computed = "none, so a number is asked for",
                                                  .help = "the answers to choose from"};
static const struct option_spec option_answer = {
    "answer", .type = OPTION_NUMBER, .computed = "none",
    .help = "the right number, or the position of the right choice, from 1"};
static const struct option_spec option_because = {
    "because", .type = OPTION_TEXT, .computed = "none",
    .help = "the reason, which is given after the answer"};
static const struct option_spec option_within = {
    "within",           .type = OPTION_NUMBER,
    .min = 0,           .max = INFINITY,
    .computed = "none", .help = "a number is right if it is this near to the answer"};
static const struct option_spec option_factor = {
    "factor",
    .type = OPTION_NUMBER,
    .min = 1,
    .max = INFINITY,
    .computed = "1.25, unless within= is given",
    .help = "a number is right if it is within this factor of the answer"};
static const struct option_spec option_range = {
    "range", .type = OPTION_NUMBERS, .computed = "any number",
    .help = "the least and the greatest guess that make sense"};
static const struct option_spec option_typed = {
    "typed", .type = OPTION_TEXT, .computed = "none",
    .help = "take this for the student's reply, as a saved session does"};

/* Fills `form` from the options of `call`. */
static bool read_form(const struct call *call, struct guess_form *form, struct error *err)
{
    const struct settings *settings = &call->settings;
    const struct setting *choices = settings_find(settings, option_choices.name);
    const struct setting *range = settings_find(settings, option_range.name);
    *form = (struct guess_form){.low = -INFINITY, .high = INFINITY, .factor = 1.25};
    if (settings_has(settings, &option_within)) {
        form->within = settings_number(settings, &option_within);
        form->factor = 1;
    }
    if (settings_has(settings, &option_factor)) {
        form->factor = settings_number(settings, &option_factor);
    }
    if (range && (range->count != 2 || range->numbers[0] >= range->numbers[1])) {
        return error_blame(err, "range", "range= takes two numbers, the lower first, as in 0,1");
    }
    if (range) {
        form->low = range->numbers[0];
        form->high = range->numbers[1];
    }
    if (!choices) {
        return true;
    }
    if (choices->count < 2 || choices->count > MOST_CHOICES) {
        return error_blame(err, "choices",
                           "choices= takes from 2 to %d answers, as in choices=\"yes\",\"no\"",
                           MOST_CHOICES);
    }
    if (range || settings_has(settings, &option_within) || settings_has(settings, &option_factor)) {
        return error_blame(err, "choices",
                           "range=, within= and factor= are for a number, and not for choices=");
    }
    form->choices = choices->words;
    form->count = choices->count;
    return true;
}

/* Fails unless `number`, which is `what` the user gave, can be an answer to `form`. */
static bool check_answer(const struct guess_form *form, const char *what, double number,
                         struct error *err)
{
    if (form->count > 0 &&
        (number != floor(number) || number < 1 || number > (double)form->count)) {
        return error_blame(err, what, "the %s must be the position of a choice, from 1 to %zu",
                           what, form->count);
    }
    if (isnan(number)) {
        return error_blame(err, what, "the %s is missing", what);
    }
    if (number < form->low || number > form->high) {
        return error_blame(err, what, "the %s lies outside range=", what);
    }
    return true;
}

/* Writes `prose` as a paragraph, on the screen and in the transcript. */
static void tell(const struct call *call, enum ink ink, const char *prose)
{
    struct printer out = session_printer(call->session);
    if (out.recorded) {
        transcript_add(ENTRY_PROSE, prose, NULL);
    }
    out.recorded = false;
    print_wrapped(&out, ink, 0, prose);
    call->session->after_prose = true;
}

/* In a lesson, an empty line comes before each paragraph. */
static void leave_gap(const struct call *call)
{
    struct printer out = session_printer(call->session);
    out.recorded = false;
    print_text(&out, INK_PLAIN, "%s", call->session->in_lesson ? "\n" : "");
}

static void tell_question(const struct call *call, const struct guess_form *form)
{
    leave_gap(call);
    tell(call, INK_BOLD, call->arguments[0].text);
    for (size_t i = 0; i < form->count; i++) {
        struct text line = {0};
        guess_write_choice(form, i, &line);
        tell(call, INK_PLAIN, text_string(&line));
        text_free(&line);
    }
}

static void tell_verdict(const struct call *call, const struct guess_form *form, double guess,
                         double answer)
{
    struct text verdict = {0};
    guess_write_verdict(form, guess, answer, &verdict);
    const enum ink ink = guess_is_right(form, guess, answer) ? INK_GOOD : INK_BOLD;
    tell(call, ink, text_string(&verdict));
    text_free(&verdict);
    if (settings_has(&call->settings, &option_because)) {
        tell(call, INK_PLAIN, settings_word(&call->settings, &option_because));
    }
}

/* Asks until the student's reply, which is left in `typed`, gives a `guess` or is blank. */
static bool ask(const struct call *call, const struct guess_form *form, struct text *typed,
                double *guess, struct error *err)
{
    const char *prompt =
        form->count > 0 ? "Your choice (Enter skips): " : "Your guess (Enter skips): ";
    while (slides_ask(call->session, call->statement, prompt, typed, err)) {
        struct error slip = {0};
        if (guess_read(form, text_string(typed), guess, &slip)) {
            slides_turn(call->session);
            return true;
        }
        struct printer out = printer_for(stdout);
        out.recorded = false;
        print_text(&out, INK_WARNING, "Try again: %s.\n", slip.message);
        text_free(typed);
    }
    return false;
}

/* Has a saved session give the reply `typed`, and not ask again. */
static void replay_reply(struct call *call, const char *typed)
{
    struct text quoted = {0};
    value_write_quoted(typed, &quoted);
    const struct span line = call->statement->span;
    call_replay(call, "%.*s typed=%s", (int)line.length, line.start, text_string(&quoted));
    text_free(&quoted);
}

/* Gets the student's `guess`, which stays as it is if there is nobody to ask. */
static bool take_reply(struct call *call, const struct guess_form *form, double *guess,
                       struct error *err)
{
    struct text typed = {0};
    const bool watched = slides_are_watched(call->session);
    const bool replied = !watched || ask(call, form, &typed, guess, err);

    /* A lesson that nobody watched is still saved as one line of `demo`. */
    if (replied && (watched || !call->session->in_lesson)) {
        replay_reply(call, text_string(&typed));
    }
    text_free(&typed);
    return replied;
}

static bool quiz(struct call *call, struct error *err)
{
    const struct settings *settings = &call->settings;
    const bool has_answer = settings_has(settings, &option_answer);
    const double answer = has_answer ? settings_number(settings, &option_answer) : NAN;
    const char *typed = settings_word(settings, &option_typed);
    struct guess_form form;
    double guess = NAN;
    if (!read_form(call, &form, err) ||
        (has_answer && !check_answer(&form, "answer", answer, err)) ||
        (typed && !guess_read(&form, typed, &guess, err))) {
        return false;
    }
    if (!has_answer && settings_has(settings, &option_because)) {
        return error_blame(err, "because",
                           "because= needs answer=; if the answer comes later, give both to "
                           "'reveal'");
    }
    tell_question(call, &form);
    if (typed && *typed) {
        struct printer out = session_printer(call->session);
        print_text(&out, INK_PLAIN, "Your reply: %s\n", typed);
    } else if (!typed && !take_reply(call, &form, &guess, err)) {
        return false;
    }
    if (!session_quiet(call->session)) {
        transcript_add(ENTRY_PAUSE, "", "Show the answer");
    }
    if (has_answer && !call->session->quitting) {
        tell_verdict(call, &form, guess, answer);
    }
    call->reported = true;
    call_yield(call, value_number(guess));
    return true;
}

static bool reveal(struct call *call, struct error *err)
{
    const double guess = call->arguments[0].number, answer = call->arguments[1].number;
    struct guess_form form;
    if (!read_form(call, &form, err) || !check_answer(&form, "answer", answer, err) ||
        (!isnan(guess) && !check_answer(&form, "guess", guess, err))) {
        return false;
    }
    leave_gap(call);
    tell_verdict(call, &form, guess, answer);
    return true;
}

const struct command command_quiz = {
    .name = "quiz",
    .group = GROUP_TEACHING,
    .usage = "quiz \"QUESTION\" [OPTION=VALUE]...",
    .summary = "ask the student for a number or a choice",
    .manual =
        "Asks the question and waits for a reply. The result is the number that was typed, or the "
        "position of the choice, counted from 1. A number may be typed as 0.25, 25%, 1/4 or 20k, "
        "and a choice by its label or its first letters. After any other reply, the question is "
        "asked again.\n\n"
        "With answer=, the student is told at once whether the reply was right. If the answer is "
        "still to be measured, keep the guess, as in g = quiz \"...\". Later 'reveal g run.error' "
        "judges the guess, and 'plot guess=g' draws it.\n\n"
        "Enter alone skips the question, and the result is then a missing value. Without a "
        "terminal, and under --quiet, every question is skipped. A handout folds the answer away. "
        "A saved session holds the reply, so 'collect' can gather the guesses of a class.",
    .example = "quiz \"Does a larger eps hide more?\" choices=\"yes\",\"no\" answer=2 \\\n"
               "     because=\"A larger eps allows less noise.\"",
    .words = {{"QUESTION", WORD_TEXT, .need = NEED_GIVEN}},
    .options = OPTION_TABLE(&option_choices, &option_answer, &option_because, &option_within,
                            &option_factor, &option_range, &option_typed),
    .result = RESULT_PRINTED,
    .unshown = true,
    .run = quiz,
};

const struct command command_reveal = {
    .name = "reveal",
    .group = GROUP_TEACHING,
    .usage = "reveal GUESS ANSWER [OPTION=VALUE]...",
    .summary = "set a student's guess beside the result",
    .manual = "Says whether GUESS, which came from 'quiz', was right, too high or too low. If the "
              "question was skipped, it gives only the answer. For a question with choices, give "
              "the same choices= again, and the position of the right one as ANSWER.",
    .example = "g = quiz \"What share of 1,000 coins will be heads?\" range=0,1\n"
               "reveal g 0.508 within=0.03",
    .words = {{"GUESS", WORD_NUMBER, .need = NEED_GIVEN},
              {"ANSWER", WORD_NUMBER, .need = NEED_GIVEN}},
    .options = OPTION_TABLE(&option_choices, &option_because, &option_within, &option_factor),
    .unshown = true,
    .run = reveal,
};
